// The hints under pictures, and the texts of plots.
export const pictures: Record<string, string> = {
  "Choose a square, to take it and all below it and to its right.":
    "选一格，取走它及其右下方的所有格子。",
  "Choose every coin to turn over. The last of them must show heads.":
    "选出所有要翻的硬币，其中最后一枚须是正面。",
  "Choose two free squares that are side by side.": "选两个相邻的空格。",
  "Choose a token, and then where it goes.": "先选一枚棋子，再选它要去的顶点。",
  "Choose an edge to cut. Whatever loses its path to the ground falls.":
    "选一条要删的边。不再与地面连通的部分随之消失。",
  "Choose a pin, or the first and last of a run of pins.": "选一个木瓶，或连续一段木瓶的首尾两个。",
  "Choose a gap to split a heap there, or a stone to take it and all to its right.":
    "选一个空隙，在那里把堆分开；或选一个石子，取走它及其右边的所有石子。",
  "Choose a stone, to take it and all to its right.": "选一个石子，取走它及其右边的所有石子。",
  "In each heap that you take from, choose the first stone to go.":
    "在要取的每一堆中，选出要取走的第一个石子。",
  "Choose a stone, to move it and all above it one step down.":
    "选一个石子，把它及其上方的所有石子下移一级。",
  "Choose where the queen goes: up, left, or diagonally towards the corner.":
    "选皇后要去的格子：向上、向左，或沿斜线走向角落。",
  "Choose a vertex, to delete it and its neighbours.": "选一个顶点，删去它及其所有邻点。",

  win: "必胜",
  loss: "必败",
  draw: "平局",
  unknown: "未知",
  "inf win": "必胜（∞）",
  outcome: "胜负",
  nimber: "SG 值",
  "Unfinished. {*0}": "未完成。{0}",
  "Red marks the losing positions.": "红色表示必败态。",
  "Darker dots hold more positions. Red marks losing ones.":
    "点的颜色越深，包含的局面越多。红色表示必败态。",
  "A square is red if it holds a losing position, and else shows its largest value.":
    "含有必败态的格子为红色，其余格子显示其中的最大值。",
  "{0}, nimbers in normal play": "{0}，正常规则下的 SG 值",
  "{0}, outcomes in normal play": "{0}，正常规则下的胜负",
  "{0}, outcomes in misere play": "{0}，反常规则下的胜负",
  "{0}, nimbers in normal play, for {*1}": "{0}，正常规则下的 SG 值，{1}",
  "{0}, outcomes in normal play, for {*1}": "{0}，正常规则下的胜负，{1}",
  "{0}, outcomes in misere play, for {*1}": "{0}，反常规则下的胜负，{1}",
  "{@0} = {#1} to {#2}": "{0} 从 {1} 到 {2}",
  "{@0} = {#1} to {#2} and {*3}": "{0} 从 {1} 到 {2}，{3}",
};
