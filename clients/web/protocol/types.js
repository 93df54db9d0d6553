// The shapes that a client works with: those of the specification, with the defaults that the wire leaves out put back.

/**
 * @typedef {{type: string, [field: string]: any}} Message
 * @typedef {{fight: number, shoot: number, defence: number, value: number}} Stats
 * @typedef {{winner: number | null, reason: string, turns: number, reputation: number[]}} Result
 * @typedef {{attacker: string, defender: string | null, reputation: number[], text: string}} Forecast
 * @typedef {{name?: string, text?: string, cards?: Record<string, number>}} DeckChoice
 * @typedef {{total?: number, increment?: number, decision?: number, window?: number}} Clock
 * @typedef {{name: string, present: boolean, bot?: boolean, rematch?: boolean, left?: boolean}} PlayerInfo
 * @typedef {{id: string, cards: Map<string, Card>, words: Map<string, string>, help: Map<string, string>}} Pool
 * @typedef {{view: View, events: GameEvent[]}} Frame
 */

/**
 * @typedef {object} Welcome
 * @property {string} name
 * @property {number} heartbeat
 * @property {string[]} decks
 * @property {string[]} bots
 */

/**
 * @typedef {object} TableInfo
 * @property {string} name
 * @property {string} state
 * @property {PlayerInfo[]} players
 * @property {{goal?: number}} [rules]
 * @property {Clock} [clock]
 * @property {boolean} [locked]
 */

/**
 * @typedef {object} ReplayInfo
 * @property {number} game
 * @property {string} table
 * @property {string[]} names
 * @property {number | null} winner
 * @property {string} reason
 * @property {number} turns
 * @property {number} ended
 * @property {boolean} [locked]
 */

/**
 * @typedef {object} Card What is printed on a card. Without the "text" feature, only `id` and `definition` mean anything.
 * @property {string} id
 * @property {Record<string, any>} definition
 * @property {string} name
 * @property {string} type
 * @property {string} type_name
 * @property {string} type_line
 * @property {string | null} affiliation
 * @property {string | null} slot
 * @property {string[]} tags
 * @property {string[]} keywords
 * @property {number} actions
 * @property {number} price
 * @property {number} fight
 * @property {number} shoot
 * @property {number} defence
 * @property {number} value
 * @property {string} text
 * @property {string} flavour
 */

/**
 * @typedef {object} CardView A card in a place.
 * @property {number} id
 * @property {string} card
 * @property {number} owner
 * @property {Stats} [printed]
 * @property {Stats} [stats]
 * @property {string[]} [keywords]
 * @property {string} [sphere]
 * @property {boolean} [wounded]
 * @property {number} [shields]
 * @property {number} [host]
 * @property {number[]} [attached]
 * @property {boolean} [stowed]
 * @property {number} [partner]
 * @property {number} [caster]
 * @property {[string, number][]} [counters]
 */

/**
 * @typedef {object} PlayerView
 * @property {number} seat
 * @property {number} credits
 * @property {number} reputation
 * @property {number} hand_size
 * @property {number} deck_size
 * @property {CardView[]} hand
 * @property {CardView[]} battle
 * @property {CardView[]} grave
 * @property {CardView[]} removed
 * @property {{depth: number, card: string}[]} deck_known
 * @property {string[]} deck_list
 * @property {string[]} imposed
 */

/**
 * @typedef {object} QueueItem
 * @property {number} id
 * @property {string} kind
 * @property {number} seat
 * @property {string} [card]
 * @property {number} [source]
 * @property {number[]} [targets]
 * @property {string} [sphere]
 * @property {string} [tactic]
 * @property {boolean} [resolving]
 */

/**
 * @typedef {object} Combat
 * @property {number} seat
 * @property {number} defending
 * @property {number} [attacker]
 * @property {number} [defender]
 * @property {string} [tactic]
 * @property {number} [attacker_zone]
 * @property {number} [defender_zone]
 */

/**
 * @typedef {object} View
 * @property {number | null} seat
 * @property {number} turn
 * @property {number} active
 * @property {string} phase
 * @property {number | null} deciding
 * @property {boolean} window
 * @property {number} actions
 * @property {number} attack_actions
 * @property {PlayerView[]} players
 * @property {QueueItem[]} queue
 * @property {Combat | null} combat
 * @property {{kind: string, card?: string, source?: number, picked?: number[]} | null} draft
 * @property {Result | null} result
 * @property {{goal?: number}} rules
 */

/**
 * @typedef {object} GameEvent
 * @property {number} number
 * @property {string} kind
 * @property {string} text A sentence for a log, or "".
 * @property {number} [seat]
 * @property {string} [card]
 * @property {number} [id]
 * @property {number} [new_id]
 * @property {string} [origin]
 * @property {string} [destination]
 * @property {number} [other]
 * @property {number} [before]
 * @property {number} [after]
 * @property {string} [detail]
 */

/**
 * @typedef {object} Option
 * @property {number} index Its place among the decision's options.
 * @property {string} kind
 * @property {string} text
 * @property {number} actions
 * @property {number} credits
 * @property {number} reputation
 * @property {boolean} commits
 * @property {string} [card]
 * @property {number} [target]
 * @property {number} [seat]
 * @property {string} [place]
 * @property {string} [sphere]
 * @property {string} [tactic]
 * @property {Forecast} [forecast]
 */

/**
 * @typedef {object} Decision
 * @property {number} id
 * @property {number} seat
 * @property {string} kind
 * @property {string} text
 * @property {Option[]} options
 * @property {boolean} can_back
 * @property {string} [card]
 * @property {Map<number, string>} refusals Why a card can't act, by its id in the view.
 */

/**
 * @typedef {object} Snapshot What one `update` leaves a client knowing.
 * @property {number} game
 * @property {Pool} pool
 * @property {View} view
 * @property {GameEvent[]} events Those since the last snapshot.
 * @property {Decision | null} decision
 * @property {number[]} clocks
 * @property {boolean} whole Whether it is the first since the game began or was rejoined.
 */

export {};
