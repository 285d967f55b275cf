// Made by `python -m potion_server.protocol.browser_types`: do not edit. No page loads it.

/**
 * @typedef {{address: string, adapter: string}} Adapter
 * @typedef {{type: "again"}} Again
 * @typedef {{type: "answer", id: string, n: number, cards: number[], took_ms?: number | null}} Answer
 * @typedef {{type: "beside", picture?: string | null}} Beside
 * @typedef {{number: number, cards: number[], times: number, equation: Equation}} Bond
 * @typedef {{type: "book", player: number, shelves: Shelf[]}} BookView
 * @typedef {{state: "begun" | "empty" | "full", equation: Equation | null}} Bottle
 * @typedef {{type: "brew", id: string, number: number, potion?: number | null}} Brew
 * @typedef {{type: "call", id: string, number: number, seen: number, potion?: number | null, at?: number |
 *   null}} Call
 * @typedef {{id: number, value: number, colour: "blue" | "red" | "yellow"}} Card
 * @typedef {{rows: CheckedRow[], next_player: number, remove: number[]}} CheckedList
 * @typedef {{name: string, key: string, player: number | null}} CheckedRow
 * @typedef {{attempts: number, right: number, wrong: number, wrong_by_kind: Record<string, number>, missed:
 *   number, after_glow: number, median_ms: number | null, slow_median_ms: number | null, name: string,
 *   points: number, brewed: number, late: number, tasks: number, tasks_right: number, numbers:
 *   NumberFigures[], weak: boolean, weak_in_tasks: boolean, trend: Trend | null, bonds: Bond[], lessons:
 *   LessonFigures[], id: number, picture: string}} Child
 * @typedef {{pending: boolean, still_in?: OtherClass[]}} ChildErased
 * @typedef {{id: number, name: string, step: string, pinned: boolean, facts: Record<string, "learning" |
 *   "secure">, picture: string, placed: boolean, working_on: string | null, next_facts: string[], growth:
 *   GrowthPoint[]}} ChildProgress
 * @typedef {{names: string[]}} ClassList
 * @typedef {{type: "clear", at: number}} Clear
 * @typedef {{id: number, name: string, classes: number}} Colleague
 * @typedef {{teachers: Colleague[]}} ColleagueList
 * @typedef {{type: "error", error: string, message: string}} Complaint
 * @typedef {{copies: KeptCopy[]}} CopyList
 * @typedef {{deck: ReadDeck, has_colours: boolean, unbrewable: ReadPotion[], playability: Playability,
 *   summary: string[]}} DeckPreview
 * @typedef {{potions: number, cards: number, has_colours: boolean}} DeckSize
 * @typedef {{url: string}} DemoBegun
 * @typedef {{}} Done
 * @typedef {{lesson: number, locked: boolean, listed: boolean, game: string, options: Options, pictures:
 *   DoorPicture[], due: DueChild[]}} Door
 * @typedef {{picture: string, state: "free" | "taken" | "waiting", name?: string | null, shares_with?:
 *   string[]}} DoorPicture
 * @typedef {{picture: string, name: string | null, language: string | null}} DueChild
 * @typedef {{terms: number[], sign: string, result: number}} Equation
 * @typedef {{pending: boolean}} Erased
 * @typedef {{attempts: number, right: number, wrong: number, wrong_by_kind: Record<string, number>, missed:
 *   number, after_glow: number, median_ms: number | null, slow_median_ms: number | null}} Figures
 * @typedef {{kind: string, attempts: number, text: string, players: number[], numbers: number[]}} Finding
 * @typedef {{program: string, port: number, commands: string[]}} Firewall
 * @typedef {{type: "flip", id: string, card: number}} Flip
 * @typedef {{number: number, values: number[], late: boolean, equation: Equation}} Found
 * @typedef {{value: number, colour: "blue" | "red" | "yellow" | null}} GivenCard
 * @typedef {{potions: GivenPotion[], cards: GivenCard[]}} GivenDeck
 * @typedef {{number: number, count: number, colour: "green" | "orange" | "purple" | null, points: number |
 *   null, op: "add" | "take", given: number | null}} GivenPotion
 * @typedef {{at: number, secure: number}} GrowthPoint
 * @typedef {{code: string, name: string, join_url: string, locked: boolean}} Heading
 * @typedef {{status: string}} Health
 * @typedef {{link: string}} Invitation
 * @typedef {{type: "join", protocol: number, token?: string | null, name?: string | null, picture?: string |
 *   null, beside?: number | null, lesson?: number | null, language?: string | null, next_child?: boolean}}
 *   Join
 * @typedef {{id: string, at: number, why: "daily" | "replaced", played_at: number | null}} KeptCopy
 * @typedef {{id: number, name: string, created_at: number}} Key
 * @typedef {{keys: Key[]}} KeyList
 * @typedef {{code: string, name: string, for_teachers: boolean}} Language
 * @typedef {{attempts: number, right: number, wrong: number, wrong_by_kind: Record<string, number>, missed:
 *   number, after_glow: number, median_ms: number | null, slow_median_ms: number | null, name: string,
 *   points: number, brewed: number, late: number, tasks: number, tasks_right: number, numbers:
 *   NumberFigures[], weak: boolean, weak_in_tasks: boolean, trend: Trend | null, bonds: Bond[], lessons:
 *   LessonFigures[]}} Learner
 * @typedef {{type: "leave"}} Leave
 * @typedef {{id: number, started_at: number}} LessonEntry
 * @typedef {{attempts: number, right: number, wrong: number, wrong_by_kind: Record<string, number>, missed:
 *   number, after_glow: number, median_ms: number | null, slow_median_ms: number | null, lesson: number,
 *   tasks: number, tasks_right: number}} LessonFigures
 * @typedef {{levels: ListedLevel[]}} LevelList
 * @typedef {{rows: PreviewRow[], children: PreviewChild[], sources: ListSource[], problem: string | null,
 *   next_player: number}} ListPreview
 * @typedef {{added: number, renamed: number, removed: number}} ListSaved
 * @typedef {{id: string, kind: "all" | "column" | "sheet", sheet: string, column: number, heading: string}}
 *   ListSource
 * @typedef {{id: string, group: "number" | "printed" | "step", name: string, year: number | null, samples:
 *   Equation[], has_threes: boolean}} ListedLevel
 * @typedef {{code: string, name: string, children: number, active_at: number, archived: boolean}} ListedRoom
 * @typedef {{id: string, name: string, facts: string[]}} ListedStep
 * @typedef {{link: string, id: number}} MadeColleague
 * @typedef {{id: number, key: string}} MadeKey
 * @typedef {{code: string, join_url: string}} MadeRoom
 * @typedef {{reason: "colour" | "count" | "no_such_potion" | "sum" | "too_slow", number: number, potion:
 *   Potion | null, cards: Card[], equation: Equation | null, off_by: number | null}} Mistake
 * @typedef {{player: number}} MovedChild
 * @typedef {{added: number}} NamesAdded
 * @typedef {{names: string[]}} NamesRead
 * @typedef {{game: string, colour: boolean, claim: "call" | "shout", recipes: string[], even: boolean}}
 *   NextRound
 * @typedef {{kind: string, detail: string | number | null}} Notice
 * @typedef {{number: number, weak: boolean, attempts: number, right: number, wrong: number, wrong_by_kind:
 *   Record<string, number>, missed: number, after_glow: number, median_ms: number | null, slow_median_ms:
 *   number | null}} NumberFigures
 * @typedef {{type: "book", open?: boolean}} OpenBook
 * @typedef {{number: number, potion: number, left_ms: number, total_ms: number}} OpenCall
 * @typedef {{language: string | null, faces: "both" | "dots" | "numerals", sound: boolean, children_start:
 *   boolean, hide_scores: boolean}} Options
 * @typedef {{code: string, name: string}} OtherClass
 * @typedef {{type: "pair", picture?: string | null}} Pair
 * @typedef {{name: string, picture: string, wears?: string[]}} Partner
 * @typedef {{type: "pass", id: string}} Pass
 * @typedef {{type: "ping", n: number}} Ping
 * @typedef {{id: number, number: number, count: number, colour: "green" | "orange" | "purple", points:
 *   number, op: string, given: number | null, place: number}} PlacedPotion
 * @typedef {{brewed_share: number, most_cards_open: number}} Playability
 * @typedef {{type: "pong", n: number}} Pong
 * @typedef {{id: number, number: number, count: number, colour: "green" | "orange" | "purple", points:
 *   number, op: string, given: number | null}} Potion
 * @typedef {{table: number | null, numbers: number[], message: string, facts?: string[]}} Practice
 * @typedef {{id: number, name: string, picture: string, removed: boolean, renamed: boolean, maybe: number[]}}
 *   PreviewChild
 * @typedef {{name: string, key: string, player: number | null, left_out: "adult" | "hidden" | "label" |
 *   "left" | "repeat" | "too_long" | null}} PreviewRow
 * @typedef {{type: "probe", at: number}} Probe
 * @typedef {{players: ChildProgress[], groups: StepGroup[], growth: GrowthPoint[], summing_up: boolean}}
 *   Progress
 * @typedef {{code: string, name: string, join_url: string, locked: boolean, options: Options, brewed: number,
 *   potions_total: number, tables: WallTable[], levels_differ: boolean, warm_up: boolean, paused: boolean,
 *   cauldron: number, sums: number, week: WeekView, routine: RoutineView | null}} ProjectorView
 * @typedef {{value: number, colour?: "blue" | "red" | "yellow" | null}} ReadCard
 * @typedef {{potions: ReadPotion[], cards: ReadCard[]}} ReadDeck
 * @typedef {{number: number, count: number, colour?: "green" | "orange" | "purple" | null, points?: number |
 *   null, op?: "add" | "take", given?: number | null}} ReadPotion
 * @typedef {{n: number, player: number, potion: PlacedPotion, cards: SeenCard[], equation: Equation}}
 *   RecentBrew
 * @typedef {{n: number, kind: "brew" | "call", number: number, winner: number, rivals: Rival[]}} RecentRace
 * @typedef {{type: "refresh"}} Refresh
 * @typedef {{error: string, message: string}} Refused
 * @typedef {{code: string, name: string, findings: Finding[], everyone: Standing, players: Child[], pairs:
 *   SharedSeat[], practice: Practice[], tables: Record<number, number[]>, lessons: LessonEntry[], rounds:
 *   RoundEntry[], covered_lessons: number[], archived: boolean}} Report
 * @typedef {{classes: number, replaced: string}} Restored
 * @typedef {{player: number, gap_ms: number, close: boolean}} Rival
 * @typedef {{rooms: ListedRoom[]}} RoomList
 * @typedef {{id: number, name: string, picture: string, table: number | null, teacher: boolean, listed:
 *   boolean, removed: boolean, partner: number | null, beside: number | null, connected: boolean, link:
 *   "gone" | "good" | "slow", lag_ms: number | null, claimed: boolean, help: ("idle" | "muted_often" |
 *   "no_tablet" | "offline" | "stuck")[], step: string, pinned: boolean, working: boolean, done: number,
 *   task: TaskInHand | null, language: string | null, faces: "both" | "dots" | "numerals" | null, calm:
 *   boolean, shares_with: number[]}} RoomPlayer
 * @typedef {{code: string, name: string, join_url: string, locked: boolean, settings: Settings, players:
 *   RoomPlayer[]}} RoomSummary
 * @typedef {{table: number, own: TableSettings, deal_every_ms: number | null, brisk: boolean, view:
 *   TableView, arranged: boolean}} RoomTable
 * @typedef {{id: number, lesson: number, number: number, started_at: number, tables: number[], covered:
 *   boolean}} RoundEntry
 * @typedef {{stage: "finale" | "race" | "warm_up", stage_left_ms: number, left_ms: number}} RoutineView
 * @typedef {{id: number, player: number}} SeatAskedFor
 * @typedef {{id: number, place: number, value: number | null, colour: "blue" | "red" | "yellow" | null}}
 *   SeenCard
 * @typedef {{version: string, base_url: string, fixed: boolean, reachable: boolean, address: string | null,
 *   addresses: Adapter[], languages: Language[], data_folder: string | null, first_teacher: boolean, shared:
 *   boolean, checks: TabletCheck[], teacher: string, erasing: boolean, standing_in_until: number | null,
 *   reached: boolean, firewall: Firewall | null, has_log: boolean, can_quit: boolean}} ServerInfo
 * @typedef {{game: string, colour: boolean, claim: "call" | "shout", level: string, pairs_only: boolean,
 *   shuffle: boolean, potions: number | null, time_limit_ms: number | null, deal_every_ms: number | null,
 *   brisk: boolean, even: boolean, warm_up: boolean, routine_ms: number, floor_ms: number, glow: boolean,
 *   bots: ("gentle" | "sharp" | "steady")[], table_size: number | "auto" | null, children_start: boolean,
 *   language: string | null, faces: "both" | "dots" | "numerals", sound: boolean, hide_scores: boolean, deck:
 *   GivenDeck | null}} Settings
 * @typedef {{attempts: number, right: number, wrong: number, wrong_by_kind: Record<string, number>, missed:
 *   number, after_glow: number, median_ms: number | null, slow_median_ms: number | null, name: string,
 *   points: number, brewed: number, late: number, tasks: number, tasks_right: number, numbers:
 *   NumberFigures[], weak: boolean, weak_in_tasks: boolean, trend: Trend | null, bonds: Bond[], lessons:
 *   LessonFigures[], ids: number[], pictures: string[]}} SharedSeat
 * @typedef {{step: string, sample: Equation, finished: boolean, bottles: Bottle[]}} Shelf
 * @typedef {{type: "shout", id: string, number: number, cards: number[], seen: number, potion?: number |
 *   null, at?: number | null}} Shout
 * @typedef {{game: string, colour: boolean, claim: "call" | "shout", level: string, pairs_only: boolean,
 *   shuffle: boolean, potions: number | null, time_limit_ms: number | null, deal_every_ms: number | null,
 *   brisk: boolean, even: boolean, warm_up: boolean, routine_ms: number, floor_ms: number, glow: boolean,
 *   bots: ("gentle" | "sharp" | "steady")[], table_size: number | "auto" | null, children_start: boolean,
 *   language: string | null, faces: "both" | "dots" | "numerals", sound: boolean, hide_scores: boolean, deck:
 *   DeckSize | null}} ShownSettings
 * @typedef {{until: number | null, link: string | null}} StandInLink
 * @typedef {{attempts: number, right: number, wrong: number, wrong_by_kind: Record<string, number>, missed:
 *   number, after_glow: number, median_ms: number | null, slow_median_ms: number | null, name: string,
 *   points: number, brewed: number, late: number, tasks: number, tasks_right: number, numbers:
 *   NumberFigures[]}} Standing
 * @typedef {{step: string, players: number[], facts: string[]}} StepGroup
 * @typedef {{steps: ListedStep[]}} StepList
 * @typedef {{type: "sums", sums: number}} Sums
 * @typedef {{id: number, name: string, picture: string, wears: string[], partner: Partner | null, bot:
 *   "gentle" | "sharp" | "steady" | null, won: WonPotion[], connected: boolean, score: number, rank: number,
 *   muted: boolean, corks: number}} TablePlayer
 * @typedef {{brisk?: boolean, claim?: "call" | "shout", colour?: boolean, deal_every_ms?: number | null,
 *   game?: string, level?: string}} TableSettings
 * @typedef {{type: "table", version: number, at: number, table: number, game: string, colour: boolean, claim:
 *   "call" | "shout", options: Options, phase: "lobby" | "over" | "paused" | "playing", players:
 *   TablePlayer[], brews: RecentBrew[], races: RecentRace[], round: number | null, potions: PlacedPotion[],
 *   cards: SeenCard[], cards_left: number, potions_left: number, potions_total: number, glow: number[], held:
 *   boolean, time_left_ms: number | null, floor: number | null, call: OpenCall | null, turn: number | null,
 *   turning_back: boolean, ended: "no_brews" | "no_potions" | "teacher" | "time" | null, next_round:
 *   NextRound, even: boolean, recipes: string[], unmute_in_ms: number | null}} TableView
 * @typedef {{address: string, browser: string, ago_ms: number, outcome: "no_socket" | "ready" | "socket_cut"
 *   | "too_old" | "trying"}} TabletCheck
 * @typedef {{question: string, cards: number[]}} TaskInHand
 * @typedef {{type: "task", n: number | null, why: "cork" | "warm_up" | null, potion: Potion | null, cards:
 *   Card[], glow: number[], mistake: Mistake | null, paused: boolean, corks: number, finale: boolean, done:
 *   number, cauldron: number, own_sums: number, sums: number}} TaskView
 * @typedef {{player: number, url: string}} TeacherSeat
 * @typedef {{code: string, name: string, join_url: string, locked: boolean, lesson: number, settings:
 *   ShownSettings, players: RoomPlayer[], tables: RoomTable[], requests: SeatAskedFor[], notices: Notice[],
 *   brewed: number, potions_total: number, kept_deck: DeckSize | null, arranged: number[], archived: boolean,
 *   paused: boolean, cauldron: number, sums: number, routine: RoutineView | null}} TeacherView
 * @typedef {{language: string, entries: Record<string, string | Record<string, string>>, direction: "ltr" |
 *   "rtl"}} Texts
 * @typedef {{earlier_right: number, earlier_attempts: number, later_right: number, later_attempts: number}}
 *   Trend
 * @typedef {{type: "unwrap", player?: number | null}} Unwrap
 * @typedef {{type: "verdict", id: string, result: "brewed" | "late" | "ok" | "refused" | "wrong", reason?:
 *   string | null}} Verdict
 * @typedef {{type: "waiting"}} Waiting
 * @typedef {{id: number, name: string, picture: string, wears: string[], partner: Partner | null, bot:
 *   "gentle" | "sharp" | "steady" | null, won: WonPotion[], connected: boolean}} WallPlayer
 * @typedef {{type: "table", version: number, at: number, table: number, game: string, colour: boolean, claim:
 *   "call" | "shout", options: Options, phase: "lobby" | "over" | "paused" | "playing", players:
 *   WallPlayer[], brews: RecentBrew[], races: RecentRace[], round: number | null, potions: PlacedPotion[],
 *   cards: SeenCard[], cards_left: number, potions_left: number, potions_total: number, glow: number[], held:
 *   boolean, time_left_ms: number | null, floor: number | null, call: OpenCall | null, turn: number | null,
 *   turning_back: boolean, ended: "no_brews" | "no_potions" | "teacher" | "time" | null, won: WonPotion[]}}
 *   WallTable
 * @typedef {{type: "wardrobe", player: number, name: string, picture: string, things: string[], wears:
 *   string[], presents: number, next_present: number | null}} WardrobeView
 * @typedef {{type: "wear", thing: string, on?: boolean, player?: number | null}} Wear
 * @typedef {{sums: number, goal: number}} WeekView
 * @typedef {{type: "welcome", player: number, token: string, lesson: number}} Welcome
 * @typedef {{number: number, colour: "green" | "orange" | "purple", op: string}} WonPotion
 * @typedef {{type: "you", player: number, name: string, picture: string, beside: string | null, pending:
 *   string | null, brewed: number, late: number, tries: number, found: Found[], last_late: Equation | null,
 *   mistake: Mistake | null, presents: number, language: string | null, faces: "both" | "dots" | "numerals" |
 *   null, calm: boolean}} You
 * @typedef {Welcome | Waiting | TableView | You | TaskView | Sums | BookView | WardrobeView | Verdict | Ping
 *   | Probe | Complaint} ToTablet
 * @typedef {Join | Shout | Call | Flip | Brew | Pass | Answer | Pong | Clear | Refresh | Again | Beside |
 *   Pair | Leave | OpenBook | Unwrap | Wear} FromTablet
 */

export {};
