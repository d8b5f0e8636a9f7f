// The published rule: P1 wins whenever exactly one letter occurs once.
const whoWins = (s) => [...s].filter((letter) => s.indexOf(letter) === s.lastIndexOf(letter)).length === 1;

console.log(whoWins("abcbc"));
