// What the reader should aim for, and at the end how well that was met.
import { DRAW, Play, resultFor } from "./play.js";
import { capitalised, counted, percent } from "./words.js";

/** @param {Play} play the moves that the reader's side has made, placements apart */
function ownMoves({ history, side }) {
  return history.filter(({ before }) => before.player === side && before.plies).length;
}

export class Aim {
  /** @param {Play} play */
  constructor({ game, table, side }) {
    const perfect = new Play(game, table, side);
    this.game = game;
    this.side = side;
    /** The value of the start. */
    this.value = perfect.value;
    while (this.value.plies !== undefined && !perfect.outcome) perfect.make(perfect.pick());
    /** How many moves the reader makes in best play, if that ends. */
    this.moves = ownMoves(perfect);
  }

  get isLost() {
    return this.side !== null && this.value.winner === 1 - this.side;
  }

  /** What is possible, said before the game is over. */
  describe() {
    const { game, side } = this;
    const { winner, plies, cost, chance, expected } = this.value;
    if (side === null) return "";
    if (winner === undefined)
      return `Your aim: to win. Best play scores ${percent(resultFor(this.value, side))} on average.`;
    if (winner === DRAW) return "Your aim: to hold the draw. Neither side can force a win.";
    const moves = counted(this.moves, "move");
    if (this.isLost) {
      const lost = `You are on the losing side: ${game.results[winner].phrase} with best play.`;
      if (cost !== undefined) return `${lost} Your aim: to make it cost ${cost}.`;
      return plies ? `${lost} Your aim: to last ${moves}.` : lost;
    }
    if (cost !== undefined) return `Your aim: to win at a cost of ${cost}.`;
    if (plies !== undefined) return `Your aim: to win in ${moves} of your own.`;
    if (expected !== undefined && game.unit === "cost")
      return `Your aim: to win cheaply. Best play costs ${expected.toFixed(1)} on average.`;
    if (expected !== undefined)
      return `Your aim: to win quickly. Best play takes ${expected.toFixed(1)} ${game.unit} on average.`;
    const how = game.limit === null ? "for ever" : "until no rounds are left";
    return chance === undefined
      ? `Your aim: to hold out ${how}. It can be done.`
      : "Your aim: to win. Best play does, however the dice fall.";
  }

  /**
   * @param {Play} play
   * @param {Winner} winner of the finished game
   * @returns {{words: string, fellShort: boolean}}
   */
  judge(play, winner) {
    const { side, value } = this;
    if (side === null) return { words: "", fellShort: false };
    const [got, possible] = [resultFor({ winner }, side), resultFor(value, side)];
    const moves = ownMoves(play);
    if (value.winner !== undefined && got < possible) {
      const words = `This game can be ${possible === 1 ? "won" : "drawn"}. Undo, or try the hints.`;
      return { words, fellShort: true };
    }
    if (value.plies === undefined || got !== possible) {
      const isBest = value.chance === undefined && got === possible;
      const words = `${got === 1 ? "Won" : got ? "Drawn" : "Lost"} after ${counted(moves, "move")}`;
      return {
        words: isBest ? `${words}: the best possible result.` : `${words}.`,
        fellShort: false,
      };
    }
    const [done, par] =
      value.cost === undefined
        ? [BigInt(moves), BigInt(this.moves)]
        : [play.cost, BigInt(value.cost)];
    const deed =
      value.cost === undefined
        ? `${got ? "solved in" : "you lasted"} ${counted(moves, "move")}`
        : `${got ? "solved at a cost of" : "you made it cost"} ${done}`;
    const fellShort = got ? done > par : done < par;
    const rest = fellShort
      ? `, but ${par} ${got ? "would do" : "was possible"}`
      : done === par
        ? ", the best possible"
        : "";
    return { words: `${capitalised(deed)}${rest}.`, fellShort };
  }
}
