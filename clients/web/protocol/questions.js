// Matches the server's answers, which may come in pieces, and its refusals to the questions that they are about.

/** @import { ProtocolError } from "./line.js" */
/** @import { Message } from "./types.js" */
/** @typedef {{about: string, answer: string, resolve(pieces: Message[]): void, reject(error: Error): void}} Question */

export class Questions {
  /** Sent and not yet answered, oldest first. @type {Question[]} */
  #open = [];
  /** The pieces so far of answers that come in several, by type. @type {Map<string, Message[]>} */
  #pieces = new Map();

  /** @param {string} about The type of the question. @param {string} answer @returns {Promise<Message[]>} */
  expect(about, answer) {
    return new Promise((resolve, reject) => this.#open.push({ about, answer, resolve, reject }));
  }

  /** @param {Message} message */
  answer(message) {
    const pieces = [...(this.#pieces.get(message.type) ?? []), message];
    this.#pieces.set(message.type, message.more ? pieces : []);
    if (!message.more) this.#take(({ answer }) => answer === message.type)?.resolve(pieces);
  }

  /** Says whether the refusal was of a question. @param {string} about @param {ProtocolError} error */
  refuse(about, error) {
    const question = this.#take((each) => each.about === about);
    question?.reject(error);
    return question !== null;
  }

  /** @param {ProtocolError} error */
  abandon(error) {
    this.#pieces.clear();
    for (const question of this.#open.splice(0)) question.reject(error);
  }

  /** Takes out the oldest question that passes `test`. @param {(question: Question) => boolean} test */
  #take(test) {
    const index = this.#open.findIndex(test);
    return index < 0 ? null : this.#open.splice(index, 1)[0];
  }
}
