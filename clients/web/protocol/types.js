// The shapes that a client works with: those of the specification, with the defaults that the wire leaves out put back.

/**
 * @typedef {{type: string, [field: string]: any}} Message
 * @typedef {{fight: number, shoot: number, defence: number, value: number}} Stats
 * @typedef {{winner: number | null, reason: string, turns: number, reputation: number[], places?: number[]}} Result
 * @typedef {{name?: string, text?: string, cards?: Record<string, number>}} DeckChoice
 * @typedef {{total?: number, increment?: number, decision?: number, window?: number}} Clock
 * @typedef {{name: string, present: boolean, bot?: boolean, rematch?: boolean, left?: boolean, grace?: number}} PlayerInfo
 * @typedef {{token: string, seat: number, table: TableInfo}} HeldSeat
 * @typedef {{name: string, cards: Record<string, number>}} DeckList
 * @typedef {{id: string, cards: Map<string, Card>, words: Map<string, string>, help: Map<string, string>}} Pool
 * @typedef {{view: View, events: GameEvent[]}} Frame
 */

/**
 * @typedef {object} Rules
 * @property {number} goal
 * @property {number} min_deck
 * @property {number | null} max_copies
 * @property {number} hand_size
 * @property {number} credits
 * @property {number} first_attack_turn
 * @property {number} max_turns
 * @property {number} max_items_per_turn
 * @property {boolean} kin_covers
 * @property {boolean} open_decklists
 */

/**
 * @typedef {object} Forecast
 * @property {string} attacker
 * @property {string | null} defender
 * @property {number[]} reputation
 * @property {boolean} certain
 * @property {string[]} doubts What could change the outcome, if it isn't certain.
 * @property {string} text
 */

/**
 * @typedef {object} Welcome
 * @property {string} name
 * @property {number} heartbeat
 * @property {string[]} decks
 * @property {string[]} bots
 * @property {string[]} features
 * @property {Rules} rules Those of a table that is opened without its own.
 * @property {Clock} clock
 * @property {boolean} [fixed_rules]
 * @property {string} [page] Where others reach its page.
 * @property {boolean} [tournament]
 */

/**
 * @typedef {object} Claim The way back to a table.
 * @property {Message} request What to send.
 * @property {{type: string, game: number}} [wish] A concession or an offer of a rematch, to be said again.
 */

/**
 * @typedef {{place: number, name: string, points?: number, wins?: number, draws?: number, losses?: number,
 *   byes?: number, tiebreaks?: number[], withdrawn?: boolean}} Standing
 * @typedef {{players: string[], wins?: number[], table?: string, over?: boolean}} Match
 * @typedef {object} Tournament
 * @property {string} system
 * @property {string} state
 * @property {number} entrants
 * @property {number} rounds
 * @property {number} [round]
 * @property {number} [best_of]
 * @property {string[]} [tiebreaks]
 * @property {Standing[]} [standings]
 * @property {Match[]} [matches]
 * @property {{name: string, withdrawn?: boolean, table?: string, token?: string}} [you]
 */

/**
 * @typedef {object} TableInfo
 * @property {string} name
 * @property {string} state
 * @property {PlayerInfo[]} players
 * @property {Partial<Rules>} [rules]
 * @property {Clock} [clock]
 * @property {boolean} [locked]
 * @property {number} [seats]
 * @property {boolean} [reserved]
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
 * @property {boolean} [closed] Whether its hands are still secret.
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
 * @property {string | null} affiliation_name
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
 * @property {string} note Its designer's own words.
 */

/**
 * @typedef {object} CardView A card in a place.
 * @property {number} id
 * @property {string} card
 * @property {number} owner
 * @property {number} [controller]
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
 * @property {string | null} [left] Why they are out of a game that the others play on.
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
 * @property {number} [caster]
 * @property {number} [opponent] At a larger table, the player that it attacks or names.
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
 * @property {Partial<Rules>} rules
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
 * @property {number} [mode]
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
 * @property {number | null} time_left The seconds until `view.deciding` loses on time.
 * @property {boolean} whole Whether it is the first since the game began or was rejoined.
 */

export {};
