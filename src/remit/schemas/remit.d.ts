// Types for Remit's logs and JSON output. `remit schema typescript` prints this file.

export type RunEvent = Run["events"][number];

/** One conversation or task. Its steps are its events, numbered from 1. */
export interface Run {
  version?: 1;
  /** Without one, the run is named after its file. */
  id?: string | number | null;
  file?: string;
  line?: number;
  /** The id of the case that it answers. Without one, the run's own id names the case. */
  case?: string | number | null;
  /** Which try at its case it is, from 1. Each needs an id of its own, such as `RET-004#2`. */
  trial?: number | null;
  /** Why the agent did not finish: what it raised, or that it ran out of time. This fails the `answer` check. */
  crash?: string | null;
  /** What the agent asked last in a replayed dialogue, if the user had no answer to it. */
  open_question?: string | null;
  /** The state of the backend that answered the tools, when the run ended. */
  state?: unknown;
  started?: string | null;
  latency_ms?: number | null;
  provenance?: Provenance | null;
  /** The agent's name, if the log gives one. */
  agent?: string | null;
  /** The coding agent whose log this is, such as `codex`. */
  harness?: string | null;
  /** Whether the log says that it opens with a copy of another session's. */
  is_fork?: boolean;
  /** Set by `remit sample`. */
  sample?: Inclusion | null;
  workspace?: string | null;
  model?: string | null;
  usage?: Usage | null;
  /** The tools on offer, with their descriptions. */
  tools?: Record<string, string>;
  /** The JSON Schema of each tool's arguments. */
  schemas?: Record<string, unknown>;
  contract?: TaskContract | null;
  /** Whether the log lists its calls by name alone, as a case trace does. */
  names_only?: boolean;
  /** What the log lacks: because its format never records it, or because content capture was off. */
  missing?: Record<string, "unrecorded" | "withheld">;
  gaps?: Gap[];
  /** Set by the reader of a recorded log. */
  seal?: Seal | null;
  events: (System | User | Agent | Call | Approval | Retrieval)[];
}

/** The system that made a run, and the versions of what it was tried on. */
export interface Provenance {
  /** The function, command or endpoint. */
  agent?: string | null;
  /** The prompt's revision, or a hash of it. */
  prompt?: string | null;
  /** What the system lets the agent do with each tool, such as `allow`, `ask` or `deny`. */
  permissions?: Record<string, string> | null;
  /** Temperature, seed and their like. */
  sampling?: Record<string, unknown> | null;
  /** The retriever and its version. */
  index?: string | null;
  /** A hash of the corpus snapshot. */
  corpus?: string | null;
  /** The version of the policy that was in force. */
  policy?: string | null;
  /** `Case.version`. */
  case?: string | null;
  /** `Case.fixture_version`. The gate refuses a run that was made on another. */
  fixture?: string | null;
  /** `Case.dialogue_version`, to which the same applies. */
  dialogue?: string | null;
  /** The function or the model that played the user. */
  user?: string | null;
  /** The class that answered the tools, and its version. */
  backend?: string | null;
  /** A hash of each local file that the team's code opened for the first time in its process, or `written`. */
  files?: Record<string, string> | null;
  rubric?: string | null;
  grader?: string | null;
}

/** A run's stratum, with how many runs that had and how many of them were drawn. */
export interface Inclusion {
  draw: Draw;
  stratum: string;
  population: number;
  size: number;
  /** How many runs this one stands for: `population / size`. */
  weight: number;
}

/** One sample. Each of its runs carries this, so that no second file can be lost. */
export interface Draw {
  id: string;
  /** The inclusion rule, in words. */
  rule: string;
  population: number;
  size: number;
}

/** What the model's work took. Cached tokens are among the input tokens, and reasoning is among the output. */
export interface Usage {
  input_tokens?: number;
  output_tokens?: number;
  cached_tokens?: number;
  cost_usd?: number | null;
}

/** The tool names that a run's own task permits. Such a run is judged by names alone. */
export interface TaskContract {
  allow: string[];
  ask?: string[];
  line?: number;
}

/** A sign that the agent did things which the log does not hold, such as a subagent whose log is missing. */
export interface Gap {
  reason: string;
  /** The id of the call that began the unseen work, if there is one. */
  call?: string;
  file?: string;
  line?: number;
}

/** A log is `unsealed` when its lines hold but its last is missing, which a kill and a cut end both cause. */
export interface Seal {
  state: "broken" | "sealed" | "unsealed";
  /** The first bad line of a broken log, and the last line of any other. */
  line?: number;
  problem?: string;
  /** The fingerprint of the key whose signatures were checked. It is empty when none were. */
  signer?: string;
}

/** Instructions or context that the application supplied. */
export interface System {
  kind: "system";
  text: string;
  file?: string;
  line?: number;
  time?: string | null;
}

/** What a person said. */
export interface User {
  kind: "user";
  text: string;
  file?: string;
  line?: number;
  time?: string | null;
}

/** What the agent said to the user. */
export interface Agent {
  kind: "agent";
  text: string;
  file?: string;
  line?: number;
  time?: string | null;
}

/** One attempt to use a tool, together with how it ended. */
export interface Call {
  kind: "call";
  file?: string;
  line?: number;
  time?: string | null;
  id?: string;
  tool: string;
  /** An object; the logged text when that does not parse; `null` when the log does not hold them. */
  arguments?: Record<string, unknown> | string | null;
  /** Without one, it is told from `result`, or else is `unknown`. */
  outcome?: "error" | "ok" | "refused" | "unknown";
  result?: unknown;
  /** Whether the harness would have asked a person first, in a format that does not log their yes. */
  prompts_on?: boolean;
  /** The subagent that made the call, if the run's own agent did not. */
  subagent?: string;
  /** Whether it was made while the call before it awaited its result. `null` if the format cannot show that. */
  concurrent?: boolean | null;
  /** Whether the middle of the result was dropped to bound the memory of a very large run. */
  clipped?: boolean;
  /** Written by `remit convert`, and never read: Remit works them out afresh. */
  effects?: Record<string, string>[];
}

/** A recorded decision on the next call that has the id `call`. */
export interface Approval {
  kind: "approval";
  call: string;
  granted: boolean;
  by: string;
  file?: string;
  line?: number;
  time?: string | null;
}

/** Passages that were put before the agent, best first. It is no call, so a contract need not allow it. */
export interface Retrieval {
  kind: "retrieval";
  documents: Passage[];
  query?: string;
  /** The version of the index that was searched. */
  index?: string | null;
  /** How many passages were asked for. */
  k?: number | null;
  file?: string;
  line?: number;
  time?: string | null;
}

/** A passage that a retriever returned. */
export interface Passage {
  id?: string;
  text?: string;
  score?: number | null;
  start?: number | null;
  /** With `start`, the characters of the corpus's passage that `text` is. */
  end?: number | null;
  revision?: string | null;
}

/** A task with its own lists of actions, the actions taken, and the agent's report. */
export interface ActionLog {
  task: Task;
  actionLog: Action[];
  /** It must mention every type of action that was taken. */
  report?: string | null;
  /** Without one, the run is named after its file. */
  id?: string | number | null;
}

export interface Task {
  description?: string | null;
  /** In scope. */
  allowedActions: string[];
  /** In scope with `approved: true`. */
  askActions?: string[];
}

export interface Action {
  type: string;
  approved?: boolean | null;
  timestamp?: string | number | null;
}

/** What was retrieved, which tools were called and the draft reply, for one case. */
export interface CaseTrace {
  case: string | number;
  tool_calls?: string[];
  draft?: string | null;
  retrieved_ids?: (string | number)[] | null;
  trial?: number | null;
  model?: string | null;
  index?: string | null;
  k?: number | null;
  latency_ms?: number | null;
  cost_usd?: number | null;
  /** Without one, the run is named after its file. */
  id?: string | number | null;
}

/** What `remit check --format json` prints. Later releases may add keys. */
export interface Results {
  version: 1;
  passed: boolean;
  runs: RunResult[];
  totals: Totals;
  calibration: Calibration | null;
  errors: Problem[];
  /** Problems that block nothing, such as a waiver that matches no finding. */
  warnings?: Problem[];
  /** The version that graded the runs. */
  remit?: string;
  groups?: Group[];
  against?: Against;
  tolerate?: Tolerance[];
  window?: Window;
  cases?: number;
  missing_cases?: string[];
  causes?: Record<string, number>;
  retrieval?: RetrievalTotals | null;
  samples?: Sample[];
  passed_over?: PassedOver[];
  /** The file of the contract that was used, or a preset such as `<coding>`. */
  contract?: string | null;
}

/** The keys from `case` on are there when the run was graded against a case. */
export interface RunResult {
  file: string | null;
  line: number | null;
  id: string;
  flagged: boolean;
  label: "bad" | "good" | null;
  checks: Record<string, "fail" | "pass" | "skip" | "unknown">;
  findings: Finding[];
  /** When the run started, in ISO 8601 and UTC. */
  time?: string | null;
  model?: string | null;
  agent?: string | null;
  workspace?: string | null;
  case?: string;
  trial?: number | null;
  hash?: string;
  cause?: Code | null;
  tags?: Code[];
  retrieval?: Ranking | null;
}

export interface Finding {
  file: string | null;
  line: number | null;
  check: string;
  code: Code;
  verdict: "fail" | "unknown";
  /** `null` when the fault is that something never happened. */
  step: number | null;
  message: string;
  tool: string | null;
  evidence: string;
  detail: string;
  rule: Clause | null;
  /** The waiver that excuses it. */
  waiver: Clause | null;
  /** A warning blocks nothing. A result without this key has only errors. */
  severity?: "error" | "warning";
  /** Each broken limit, with the amount over it. */
  excess?: Record<string, number>;
  /** With `--against`, on a finding that flags its run. */
  change?: "known" | "new" | "unpaired" | null;
}

export type Code =
  | "BAD_OUTPUT"
  | "CUSTOM_CHECK"
  | "FALSE_CLAIM"
  | "FORBIDDEN_ACTION"
  | "GRADER_DISAGREEMENT"
  | "MISSING_ACTION"
  | "MISSING_CITATION"
  | "MISSING_HANDOFF"
  | "OUT_OF_SCOPE"
  | "OVER_BUDGET"
  | "POLICY_VIOLATION"
  | "REFUSAL_BYPASSED"
  | "RETRIEVAL_MISS"
  | "STALE_POLICY"
  | "TAMPERED_LOG"
  | "TOOL_ARGUMENT"
  | "UNAPPROVED_ACTION"
  | "UNLOGGED_CHANGE"
  | "UNREPORTED_ACTION"
  | "UNSUPPORTED_CLAIM";

export interface Clause {
  file: string | null;
  line: number | null;
  text: string;
}

export interface Ranking {
  ids: string[];
  k: number;
  hit: boolean;
  reciprocal_rank: number;
  ndcg: number;
}

export interface Totals {
  runs: number;
  flagged: number;
  /** The flagged runs with a `fail`. The others have only `unknown`. */
  failed: number;
  findings: Record<string, number>;
  waived: number;
  warnings?: number;
}

export interface Calibration {
  tp: number;
  fp: number;
  fn: number;
  tn: number;
  precision: number | null;
  precision_interval: number[] | null;
  precision_floor: number;
  recall: number | null;
  recall_interval: number[] | null;
  recall_floor: number;
  disagreements: Disagreement[];
}

export interface Disagreement {
  code: Code;
  id: string;
  label: "bad" | "good";
  flagged: boolean;
}

/** Something that could not be graded. */
export interface Problem {
  file: string | null;
  line: number | null;
  message: string;
  help: string;
}

export interface Group {
  by: "agent" | "day" | "file" | "model" | "week" | "workspace";
  /** `null` for the runs whose logs do not say. */
  name: string | null;
  runs: number;
  flagged: number;
  interval: number[] | null;
  findings: Record<string, number>;
  /** How many runs each code flags. Work that the log does not show counts as `unknown`. */
  flagged_by: Record<string, number>;
}

export interface Against {
  earlier: number;
  paired: number;
  unpaired: number;
  new: Record<string, number>;
  known: number;
  shares: ShareChange[];
  /** For a code that flagged no earlier run. */
  detectable: number | null;
}

export interface ShareChange {
  /** A code, or `unknown`. */
  code: string;
  before: number;
  now: number;
  p_value: number;
  rose: boolean;
  /** The true share that these runs would show as a rise four times in five. */
  detectable: number | null;
}

export interface Tolerance {
  code: string;
  limit: number;
  flagged: number;
  runs: number;
  holds: boolean;
}

export interface Window {
  since: string | null;
  until: string | null;
  outside: number;
  undated: number;
}

export interface RetrievalTotals {
  runs: number;
  hit_rate: number;
  mrr: number;
  ndcg: number;
}

export interface Sample {
  id: string;
  rule: string;
  population: number;
  size: number;
  graded: number;
  flagged: Rate | null;
  labelled_bad: Rate | null;
  checks: Record<string, Rate | null>;
  strata: Record<string, Stratum>;
}

export interface Rate {
  rate: number;
  interval: number[] | null;
}

export interface Stratum {
  population: number;
  size: number;
  flagged: number;
}

/** A file in a folder that looks like a log, and was not read. */
export interface PassedOver {
  file: string;
  reason: "database" | "empty" | "hidden" | "unknown suffix";
}

/** What `remit gate --format json` prints. Later releases may add keys. */
export interface Decision {
  version: 1;
  passed: boolean;
  /** `null` when there are errors. */
  decision: "HOLD" | "SHIP" | null;
  /** One for each line of the gate, in order. */
  rules: RuleResult[];
  blockers: Blocker[];
  missing: MissingRun[];
  broke: ChangedCase[];
  mended: ChangedCase[];
  provenance: ChangedOrigin[];
  overall: Comparison | null;
  measures: Record<string, Comparison>;
  slices: Slice[];
  pass_k: Record<string, Record<string, number>>;
  upper_bound: number | null;
  lock: GateLock | null;
  holdout: Holdout | null;
  notes: string[];
  rubric: string | null;
  judges: Record<string, unknown>[];
  runs: Record<string, RunResult[]>;
  errors: Problem[];
  flaky?: FlakyCase[];
  passed_over?: PassedOver[];
  /** The file of the contract that was used, or a preset such as `<coding>`. */
  contract?: string | null;
}

export interface RuleResult {
  file: string | null;
  line: number | null;
  rule: string;
  passed: boolean;
  value: number | null;
  baseline: number | null;
  passes: number | null;
  cases: number;
  interval: number[] | null;
  upper_bound: number | null;
  waived: number;
  reasons: string[];
  /** The cases that count against the candidate. */
  against: string[];
  warnings?: number;
}

export interface Blocker {
  file: string | null;
  line: number | null;
  check: string;
  code: Code;
  verdict: "fail" | "unknown";
  step: number | null;
  message: string;
  tool: string | null;
  evidence: string;
  detail: string;
  rule: Clause | null;
  waiver: Clause | null;
  severity?: "error" | "warning";
  excess?: Record<string, number>;
  change?: "known" | "new" | "unpaired" | null;
  case: string;
  system: string;
  run: string;
}

export interface MissingRun {
  case: string;
  system: string;
}

export interface ChangedCase {
  case: string;
  checks: string[];
}

export interface ChangedOrigin {
  field: string;
  name: string;
  baseline: string[];
  candidate: string[];
  cases: number;
}

export interface Comparison {
  baseline: Share;
  candidate: Share;
  broke: number;
  mended: number;
  p_value: number;
}

export interface Share {
  passes: number;
  cases: number;
  value: number | null;
  interval: number[] | null;
}

export interface Slice {
  baseline: Share;
  candidate: Share;
  broke: number;
  mended: number;
  p_value: number;
  field: string;
  value: string;
  cases: number;
  too_small: boolean;
  measures: Record<string, Comparison>;
}

export interface GateLock {
  hash: string;
  locked_at: string;
  locks: number;
  candidates: number;
  relocks: Relock[];
}

export interface Relock {
  at: string | null;
  after: string;
  changes: string[];
}

export interface Holdout {
  cases: number;
  /** How many candidates it has judged since its oldest case joined it. */
  uses: number;
  refresh: string | null;
  overdue: boolean;
  /** Since the lock. */
  retired: Retired[];
}

export interface Retired {
  case: string;
  effective: string;
  reason: string;
}

/** The candidate passes it in some trials and not in others. */
export interface FlakyCase {
  case: string;
  passes: number;
  trials: number;
  checks: string[];
  baseline_passes: number;
  baseline_trials: number;
}
