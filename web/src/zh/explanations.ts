// The steps of explanations, and the phrases that fill their gaps.
export const explanations: Record<string, string> = {
  // Sums in normal play
  "a P-position (\u5fc5\u8d25\u6001): the player to move loses": "必败态（P 态）：先手必败",
  "an N-position (\u5fc5\u80dc\u6001): the player to move wins": "必胜态（N 态）：先手必胜",
  "a D-position (\u5e73\u5c40): best play goes on for ever":
    "平局（D 态）：双方都走最优时，游戏永不结束",
  "So this is {*0}.": "所以这是{0}。",
  "Write each nimber in binary and add the columns without carrying. This xor, or nim-sum, is {#0}.":
    "把各个 SG 值写成二进制，逐位相加而不进位，得到异或和（Nim 和）{0}。",
  "Write each count in binary and add the columns without carrying. This xor, or nim-sum, is {#0}.":
    "把各个石子数写成二进制，逐位相加而不进位，得到异或和（Nim 和）{0}。",
  "{0} has no move, so its nimber is 0.": "{0} 无法行动，所以 SG 值为 0。",
  "{0} has nimber {#1}. That is the mex of its options' nimbers: the least of 0, 1, 2, ... that is not among them.":
    "{0} 的 SG 值为 {1}。这是各后继状态 SG 值的 mex，即 0, 1, 2, … 中没有出现的最小的数。",
  "Part {#0} has an equal twin. The second player can answer each move in one by the same move in the other, so they cancel.":
    "有另一个子游戏与子游戏 {0} 相同。先手在其中一个里怎么走，后手就在另一个里照着走，所以两者抵消。",
  "The nimber of part {#0} was not computed. The other parts xor to {#1}, and its nimber is not that.":
    "没有算出子游戏 {0} 的 SG 值。其余子游戏的异或和为 {1}，而它的 SG 值不等于这个数。",
  "The nimber of part {#0} was not computed. The other parts xor to {#1}, and its nimber is the same.":
    "没有直接计算子游戏 {0} 的 SG 值。其余子游戏的异或和为 {1}，而它的 SG 值恰好等于这个数。",
  "The nimber (SG value) is 0, so this is {*0}. Every move makes it non-zero, and the opponent can restore 0.":
    "SG 值为 0，所以这是{0}。任何一步都会使它不为 0，而对手总能把它变回 0。",
  "The nimber (SG value) is not 0, so this is {*0}. The winning moves are those that make it 0.":
    "SG 值不为 0，所以这是{0}。必胜走法就是把它变成 0 的走法。",
  "The nimber (SG value) is {#0}, not 0, so this is {*1}. The winning moves are those that make it 0.":
    "SG 值为 {0}，不为 0，所以这是{1}。必胜走法就是把它变成 0 的走法。",
  "{0} was searched. A position has nimber k if no option has nimber k and each smaller value is the nimber of some option, so one option is enough to rule a value out. Where a position falls into pieces, their nimbers are found apart and added by xor.":
    "对 {0} 进行了搜索。若没有后继状态的 SG 值为 k，而每个更小的值都是某个后继状态的 SG 值，则局面的 SG 值为 k；所以一个后继状态就足以排除一个值。局面分成几块时，分别求出 SG 值再异或。",
  "The rule of {0} has just the moves of {1}.": "{0} 的规则所允许的走法与 {1} 完全相同。",

  // Misère play
  "In misere play, whoever cannot move wins. These games are tame: they go as in normal play unless every part is fickle, as a Nim heap of 0 or 1 is, and then the result is reversed. So first take normal play.":
    "反常规则下，无法行动者胜。这些游戏是驯服的（tame）：胜负与正常规则相同，除非每个子游戏都像大小为 0 或 1 的 Nim 堆那样是易变的（fickle），此时胜负相反。所以先按正常规则分析。",
  "The nim-sum is 0, and {*0}: this is {*1}.": "异或和为 0，且{0}。这是{1}。",
  "The nim-sum is not 0, and {*0}: this is {*1}.": "异或和不为 0，且{0}。这是{1}。",
  "every part is fickle, so the normal result is reversed":
    "每个子游戏都是易变的，所以胜负与正常规则相反",
  "part {#0} is not fickle, so the normal result stands":
    "子游戏 {0} 不是易变的，所以胜负与正常规则相同",
  "In misere play, whoever cannot move wins, and nimbers do not add. So the whole position is searched: it is won if there is no move, or a move to a loss.":
    "反常规则下，无法行动者胜，SG 值不能靠异或合并。所以要搜索整个局面：无法行动，或能走到必败态，就是必胜态。",

  // Cycles
  "With cycles, a vertex has a generalised Sprague-Grundy value. It is the mex of its options' finite values, if every other option can be moved back to that value without going round for ever. If not, it is infinite, and inf(...) lists the finite values that it can move to.":
    "有环时，每个顶点有一个广义 SG 值。取各后继状态的有限值的 mex：若其余每个后继状态都能走回这个值，且不会无限绕圈，它就是该顶点的值；否则该顶点的值为无穷，inf(...) 列出它能走到的有限值。",
  "Parts {#0} and {#1} are both infinite. A move can make only one finite, and never has to, so this is {*2}.":
    "子游戏 {0} 和 {1} 的值都是无穷。一步至多把其中一个变为有限，而且总可以不这样走，所以这是{2}。",
  "Only part {#0} is infinite. It can move to the xor of the other parts, which is {#1}. So this is {*2}.":
    "只有子游戏 {0} 的值是无穷。它能走到其余子游戏的异或和 {1}，所以这是{2}。",
  "Only part {#0} is infinite. It cannot move to the xor of the other parts, which is {#1}. So this is {*2}.":
    "只有子游戏 {0} 的值是无穷。它不能走到其余子游戏的异或和 {1}，所以这是{2}。",
  "Only part {#0} is infinite. It can move to the xor of the other parts. So this is {*1}.":
    "只有子游戏 {0} 的值是无穷。它能走到其余子游戏的异或和，所以这是{1}。",
  "Only part {#0} is infinite. It cannot move to the xor of the other parts. So this is {*1}.":
    "只有子游戏 {0} 的值是无穷。它不能走到其余子游戏的异或和，所以这是{1}。",
  "Every value is finite, so they add by xor, to {#0}. So this is {*1}.":
    "所有的值都有限，可以异或，异或和为 {0}。所以这是{1}。",
  "Every value is finite, so they add by xor, to a value that is not 0. So this is {*0}.":
    "所有的值都有限，可以异或，异或和不为 0。所以这是{0}。",
  "Work back from the positions with no move, which are {*0}. A position is won if some move leads to a loss, and lost if it has moves and all lead to wins. What this never settles is drawn.":
    "从无法行动的局面倒推，它们{0}。能走到必败态的局面是必胜态；有路可走且只能走到必胜态的局面是必败态。始终无法确定的局面是平局。",
  lost: "是必败态",
  won: "是必胜态",
  "won in misere play": "在反常规则下是必胜态",

  // Heaps
  "A Nim heap of n can become any of 0 to n-1, and the mex of those, the least number missing, is n. So a heap's nimber is its size.":
    "大小为 n 的 Nim 堆可以变成 0 到 n-1 中的任何一个，它们的 mex（没有出现的最小非负整数）是 n。所以一堆的 SG 值就是它的大小。",
  "Whatever one player takes from {#0} to {#1}, the other can make it up to {#2}. So only the remainder modulo {#3} matters.":
    "一方在 {0} 到 {1} 之间无论取多少，另一方都能凑成 {2}。所以只需看模 {3} 的余数。",
  "{#0} = {#1} * {#2} + {#3}, so this heap's nimber is {#4}.":
    "{0} = {1} × {2} + {3}，所以这一堆的 SG 值为 {4}。",
  "{#0} = {#1} * {#2} + {#3}, so this heap's nimber is {#4} // {#5} = {#6}.":
    "{0} = {1} × {2} + {3}，所以这一堆的 SG 值为 ⌊{4} / {5}⌋ = {6}。",
  "From heap {#0} on, the nimbers repeat every {#1}, because {*2}. So heap {#3} is like heap {#4}.":
    "从大小为 {0} 的堆起，SG 值以 {1} 为周期，因为{2}。所以大小为 {3} 的堆相当于大小为 {4} 的堆。",
  "a stretch as long as the largest amount recurs, and it fixes all that follows":
    "长度等于最大可取个数的一段重复出现了，而这一段决定了之后所有的值",
  "that holds for so long that the Guy-Smith theorem carries it on for ever":
    "这一规律已持续得足够长，由 Guy–Smith 定理可知它永远成立",
  "A heap is lost when no move reaches a lost heap. Going up from 0, {#0} is {*1}.":
    "走不到必败态的堆是必败态。从 0 开始递推，可知 {0} {1}。",
  "Amounts from {#0} on are too large to take here, so they are left out. What follows holds only below that heap.":
    "不小于 {0} 的个数在这里取不了，故不予考虑。以下结论只对小于这个数的堆成立。",
  "No power of two is a multiple of 3, while 1 and 2 can reach either smaller remainder. So a heap's nimber is its remainder modulo 3.":
    "2 的幂都不是 3 的倍数，而取 1 个或 2 个可以走到任何更小的余数。所以一堆的 SG 值就是它模 3 的余数。",
  "{#0} has remainder {#1}.": "{0} 的余数为 {1}。",
  "The heaps that a move leaves are played side by side, so an option's nimber is the xor of theirs.":
    "一步之后剩下的各堆互相独立，所以后继状态的 SG 值是各堆 SG 值的异或和。",
  "In Lasker's Nim a heap's nimber is its size, except that 4k+3 and 4k+4 trade places: splitting 4k+3 into 1 and 4k+2 reaches the nimber 4k+3, and no move from 4k+4 does.":
    "在拉斯克尼姆中，一堆的 SG 值就是它的大小，只是 4k+3 与 4k+4 互换：把 4k+3 分成 1 和 4k+2 可以走到 SG 值 4k+3，而从 4k+4 出发走不到这个值。",
  "So a heap of {#0} has nimber {#1}.": "所以大小为 {0} 的堆的 SG 值为 {1}。",
  "In {0}, write the heaps in binary and add each column. The position is lost when every sum is a multiple of one more than the number of heaps that a move may touch. Here {*1}.":
    "在 {0} 中，把各堆写成二进制，对每一位分别求和。设一步至多可以动 k 堆，则每一位的和都是 k+1 的倍数时必败。这里{1}。",
  "some column's is not": "有一位的和不是",
  "every one is": "每一位的和都是",
  "Stones moved from an even step can be moved on at once, which leaves the odd steps as they were. So the odd steps are Nim heaps. A move from an even step can still win, by raising the odd step below it.":
    "从偶数级移下的石子可以马上再往下移，使奇数级保持原样。所以各奇数级台阶就是 Nim 堆。从偶数级移石子会增加下面奇数级的石子数，因此也可能是必胜走法。",
  "In Wythoff's game the lost pairs are (floor(k * phi), floor(k * phi) + k), where phi is the golden ratio: (0, 0), (1, 2), (3, 5), (4, 7), (6, 10), ...":
    "威佐夫博弈的必败态（奇异局势）是 (⌊kφ⌋, ⌊kφ⌋ + k)，其中 φ = (1 + √5) / 2：(0, 0), (1, 2), (3, 5), (4, 7), (6, 10), …",
  "The heaps {#0} and {#1} differ by k = {#2}, and the lost pair with that difference is ({#3}, {#4}). That is this pair.":
    "两堆 {0} 和 {1} 之差为 k = {2}，差为 k 的必败态是 ({3}, {4})，正是当前局面。",
  "The heaps {#0} and {#1} differ by k = {#2}, and the lost pair with that difference is ({#3}, {#4}). That is not this pair.":
    "两堆 {0} 和 {1} 之差为 k = {2}，差为 k 的必败态是 ({3}, {4})，不是当前局面。",
  "Write the heap as a sum of Fibonacci numbers, always taking the largest that fits. This is its Zeckendorf sum.":
    "每次选不超过剩余部分的最大的斐波那契数，把石子数写成它们的和。这就是它的齐肯多夫表示。",
  "The lost opening heaps start at 1, and each is the last plus the least one that is at least 1/{#0} of the last. Write the heap as a sum of them, always taking the largest that fits. This is its Zeckendorf sum.":
    "开局必败的石子数构成一个从 1 开始的数列：每一项等于前一项，加上数列中不小于前一项的 1/{0} 的最小项。每次选不超过剩余部分的最大项，把石子数写成它们的和。这就是它的齐肯多夫表示。",
  "{#0} = {1}. The least term is {#2}, and at most {#3} may be taken. {*4}":
    "{0} = {1}。最小的一项是 {2}，而现在至多可以取 {3} 个。{4}",
  "Taking that term wins, as the opponent cannot then take the next one.":
    "取走这一项即可获胜，因为对手取不完下一项。",
  "That term is out of reach, and any smaller take lets the opponent win.":
    "这一项取不完，而取得更少都会让对手获胜。",

  // Boards, graphs and coins
  "Only the first row and column are left, and a bite shortens just one. So they are two Nim heaps, each without the poisoned square.":
    "只剩第一行和第一列，每咬一口只能缩短其中之一。所以除去有毒的一格，它们就是两个 Nim 堆。",
  "The first row is as long as the first column. Bite everything else, and then copy each of the opponent's bites on the other arm.":
    "第一行与第一列一样长。先咬掉其余部分，之后对手在一边怎么咬，就在另一边照着咬。",
  "With two rows, the bar is lost just when the first is one square longer. Each bite spoils that, and the next bite can restore it.":
    "只有两行时，当且仅当第一行比第二行多一格时必败。任何一口都会破坏这一点，而下一口总能恢复。",
  "A full bar is won, by strategy stealing: if biting the far corner loses to some answer, that answer could have been the first bite (Gale).":
    "由策略窃取可知，完整的巧克力是必胜态：若咬掉右下角会输给某种应对，先手第一口就可以直接那样咬（Gale）。",
  "A half turn leaves the board as it is. The first player covers the two squares at the centre, and then answers each domino with its image under the turn, and so always has a move.":
    "棋盘是中心对称的。先手盖住中央的两格，之后总在与对手的骨牌中心对称的位置放骨牌，所以总有路可走。",
  "One domino gives a board that a half turn leaves as it is. After it, answer each domino with its image under the turn.":
    "放一块骨牌即可使棋盘中心对称。此后对方每放一块，就在中心对称的位置放一块。",
  "A half turn leaves the board as it is. The second player answers each domino with its image under the turn, and so always has a move.":
    "棋盘是中心对称的。后手总在与对手的骨牌中心对称的位置放骨牌，所以总有路可走。",
  "The ground counts as one vertex. The vertices of a cycle may be fused into one, which makes its edges loops, each worth 1 (the fusion principle). In the tree that is left, an edge that carries the value x is a branch worth x + 1, and the loops and branches at a vertex add by xor (the colon principle).":
    "地面算作一个顶点。环上的顶点可以缩成一点，环上的边随之变成自环，每个值为 1（融合原理）。在剩下的树中，若一条边上方的值为 x，则这个分支的值为 x + 1；一个顶点的值是它的各自环与各分支的异或和（冒号原理）。",
  "The value at the ground is {#0}.": "地面处的值为 {0}。",
  "The value at the ground is {#0}. From the top down:": "地面处的值为 {0}。自上而下依次为：",
  "Of {#0} edge(s), {#1} is cut or without a path to the ground. {*2}":
    "{0} 条边中，有 {1} 条已删去或不与地面连通。{2}",
  "Of {#0} edge(s), {#1} are cut or without a path to the ground. {*2}":
    "{0} 条边中，有 {1} 条已删去或不与地面连通。{2}",
  "Two heads in one place would cancel, as equal games do, so each head is a game of its own and their nimbers add by xor. A lone head at place n is worth {*0}.":
    "同一位置上的两个正面会像相同的游戏那样抵消，所以每枚正面硬币都是独立的子游戏，SG 值取异或和。位置 n 上单独一枚正面硬币的 SG 值是{0}。",
  "n, like a Nim heap": " n，与 Nim 堆相同",
  "whichever of 2n-2 and 2n-1 has an odd number of ones in binary":
    " 2n-2 与 2n-1 中二进制含奇数个 1 的那一个",
  "the largest power of 2 that divides n": "能整除 n 的最大的 2 的幂，即 lowbit(n)",
  "By the Tartan theorem, a head is worth the nim-product of its row's value in {0} and its column's in {1}. Heads add by xor.":
    "由 Tartan 定理，一枚正面硬币的 SG 值，是它所在行在 {0} 中的值与所在列在 {1} 中的值的 Nim 积。各正面硬币取异或和。",
};
