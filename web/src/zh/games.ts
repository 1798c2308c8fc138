// Each built-in game's rules.
export const gameRules: Record<string, string> = {
  "Take any amount from one heap.": "从一堆中取走任意多个石子。",
  "Nim in which whoever takes the last stone loses. Short for `misere nim`.":
    "取走最后一个石子者负的 Nim，是 `misere nim` 的简写。",
  "Take 1 to M from one heap.": "从一堆中取走 1 到 M 个石子。",
  "Take an amount in SET from one heap. SET is a list such as 1,3,4 or 1,5..9; @FILE; or squares, cubes, primes, fibonacci, powers-of-2 or factorials.":
    "从一堆中取石子，个数须属于 SET。SET 可以是 1,3,4 或 1,5..9 这样的列表，可以是 @FILE，也可以是 squares（平方数）、cubes（立方数）、primes（质数）、fibonacci（斐波那契数）、powers-of-2（2 的幂）或 factorials（阶乘）。",
  "Take any amount from one of two heaps, or the same amount from both.":
    "从两堆之一取走任意多个石子，或从两堆取走同样多个。",
  "Move any stones from one step to the step below. From step 1 they leave play.":
    "把某级台阶上任意多个石子移到下面一级。从第 1 级移下的石子退出游戏。",
  "Take any amounts from 1 to K heaps.": "选 1 到 K 堆，从每堆各取走任意多个石子。",
  "Take 1 to CAP from a heap of N; at the start CAP is N-1. The next cap is K times the take, and K is 2 unless given.":
    "从一堆 N 个石子中取走 1 到 CAP 个，开局时 CAP 为 N-1。下一步的上限是本次所取个数的 K 倍，K 默认为 2。",
  "A token stands on each VERTEX. Move one token along an edge. FILE has an edge a line, as `a b`, `a,b` or `a -> b`.":
    "每个 VERTEX 上有一枚棋子，每步把一枚棋子沿一条边移动。FILE 每行一条边，写作 `a b`、`a,b` 或 `a -> b`。",
  "The digit in place k of CODE says what taking k stones from a heap may leave. It is a sum of 1 (nothing), 2 (one heap), 4 (two heaps) and 8 (three heaps).":
    "CODE 小数点后第 k 位表示从一堆中取走 k 个石子后可以剩下什么，它是 1（不剩）、2（一堆）、4（两堆）、8（三堆）中若干项之和。",
  "Knock down one pin, or two neighbours, in a row of pins. Its code is 0.77.":
    "在一排木瓶中击倒一个，或相邻的两个。八进制代码为 0.77。",
  "Dawson's chess: take a pin from a row, with its neighbours. Its code is 0.137.":
    "道森棋：从一排木瓶中取走一个，连同与它相邻的木瓶。八进制代码为 0.137。",
  "Knock down two neighbours in a row of pins. Its code is 0.07.":
    "在一排木瓶中击倒相邻的两个。八进制代码为 0.07。",
  "Take one stone, and leave the rest as one heap or two. Its code is 0.6.":
    "取走一个石子，剩下的须成为一堆或两堆。八进制代码为 0.6。",
  "Grundy's game: split a heap into two unequal heaps.": "Grundy 游戏：把一堆分成大小不等的两堆。",
  "Take any amount from one heap, or split a heap in two.":
    "从一堆中取走任意多个石子，或把一堆分成两堆。",
  "Cover two free squares that are side by side, across or down. A shape is written row by row, with x for a covered square.":
    "盖住横向或纵向相邻的两个空格。棋盘形状逐行写出，x 表示已盖住的格子。",
  "Take a square of the bar, with all below it and to its right. The top left square is poisoned, and cannot be taken. A bitten bar is written as the lengths of its rows.":
    "取走巧克力的一格，连同它右下方（含正右和正下）的所有格子。左上角的一格有毒，不能取。咬过的巧克力用各行的长度表示。",
  "Delete a vertex and its neighbours. GRAPH is grid:3x8, queens:8, petersen:12,2, path:9, cycle:9, complete:9, edges:a-b,b-c, graph6:CODE or file:FILE. `without` lists the vertices already deleted.":
    "删去一个顶点及其所有邻点。GRAPH 可以是 grid:3x8、queens:8、petersen:12,2、path:9、cycle:9、complete:9、edges:a-b,b-c、graph6:CODE 或 file:FILE。`without` 列出已删去的顶点。",
  "Cut an edge; whatever loses its path to the ground falls. GRAPH is edges:a-b,b-c, file:FILE, graph6, or a family such as path:9 or grid:3x8. The ground is the vertex called ground, or else 0, 1 or the first.":
    "删去一条边，不再与地面连通的部分随之消失。GRAPH 可以是 edges:a-b,b-c、file:FILE、graph6，或 path:9、grid:3x8 这样的图族。地面是名为 ground 的顶点；若没有，则依次取 0、1 或第一个顶点。",
  "In a row of coins, turn a head to a tail, and at most one coin to its left as well. Give the places of the heads, from 1, or coins such as HTTH.":
    "在一排硬币中把一枚从正面翻到反面，还可以再翻它左边的至多一枚。给出正面硬币的位置（从 1 开始），或写出整排硬币，如 HTTH。",
  "In a row of coins, turn a head to a tail, and at most two coins to its left as well. Give the places of the heads, from 1, or coins such as HTTH.":
    "在一排硬币中把一枚从正面翻到反面，还可以再翻它左边的至多两枚。给出正面硬币的位置（从 1 开始），或写出整排硬币，如 HTTH。",
  "In a row of coins, turn any run of neighbours whose last is a head. Give the places of the heads, from 1, or coins such as HTTH.":
    "在一排硬币中翻转连续的一段，其中最后一枚须是正面。给出正面硬币的位置（从 1 开始），或写出整排硬币，如 HTTH。",
  "Choose rows as the game ROWS turns coins, and columns as COLUMNS does; each is turtles, mock-turtles or ruler. Turn the coins where they cross, of which the last must be a head. Give the heads, or rows such as HT/TH.":
    "按游戏 ROWS 翻硬币的规则选行，按 COLUMNS 的规则选列，两者各为 turtles、mock-turtles 或 ruler。翻转行列交叉处的硬币，其中最后一枚须是正面。给出正面硬币的位置，或逐行写出，如 HT/TH。",
};
