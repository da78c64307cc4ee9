// Unpacking a match that web_moves.py packed. A round is a code: 3 * my move + their move.

const ROUNDS_A_WORD = 5;
const MOST_MARKS = 500;

function unpack(text, length, side) {
  const bytes = atob(text);
  const codes = new Uint8Array(length);
  for (let round = 0, at = 0, word = 0; round < length; round++) {
    if (round % ROUNDS_A_WORD === 0) word = bytes.charCodeAt(at++) | (bytes.charCodeAt(at++) << 8);
    const code = word % 9;
    codes[round] = side ? 3 * (code % 3) + ((code / 3) | 0) : code;
    word = (word / 9) | 0;
  }
  return codes;
}

const movesOf = (code) => [data.moves[Math.floor(code / 3)], data.moves[code % 3]];

/** A match from one side. The score is kept at marks, so that a jump in a long match counts only from the last. */
class Match {
  constructor(packed, side) {
    this.number = packed.number;
    this.wins = packed.wins[side];
    this.losses = packed.wins[1 - side];
    this.forfeits = (packed.forfeits ?? []).map((forfeit) => ({ ...forfeit, isMine: forfeit.player === side }));
    this.played = this.forfeits.length ? this.forfeits[0].round - 1 : data.rounds;
    this.length = Math.min(this.played, data.roundsKept);
    this.codes = unpack(packed.moves, this.length, side);
    this.stride = Math.ceil(this.length / MOST_MARKS) || 1;
    this.marks = [{ round: 0, wins: 0, losses: 0 }];
    while (this.marks.at(-1).round < this.length) {
      const last = this.marks.at(-1);
      this.marks.push(this.countOn(last, Math.min(this.length, last.round + this.stride)));
    }
  }

  countOn({ round, wins, losses }, end) {
    for (; round < end; round++) {
      const outcome = data.outcomes[this.codes[round]];
      if (outcome > 0) wins++;
      else if (outcome < 0) losses++;
    }
    return { round, wins, losses };
  }

  scoreAfter(round) {
    return this.countOn(this.marks[Math.floor(round / this.stride)], round);
  }
}
