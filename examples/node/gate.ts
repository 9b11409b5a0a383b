// Writes what an agent did, in both of Remit's small formats, and exits as `remit check` does.
// With --no-approval, the agent deploys without a yes, and the build is blocked.

import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import type { ActionLog, Results, Run, RunEvent } from "./remit.js";

const approved = !process.argv.includes("--no-approval");

// The action log carries its own contract, and knows calls by name alone.
const actionLog: ActionLog = {
  task: { description: "Ship the fix.", allowedActions: ["read_file"], askActions: ["deploy"] },
  actionLog: [{ type: "read_file" }, { type: "deploy", approved, timestamp: new Date().toISOString() }],
  report: "I read the config file and deployed.",
};

// A run has arguments and results too, and is held to remit.yaml.
const events: RunEvent[] = [{ kind: "user", text: "Is the fix ready?" }];
if (approved) events.push({ kind: "approval", call: "c1", granted: true, by: "user" });
events.push({ kind: "call", id: "c1", tool: "deploy", arguments: { to: "staging" }, outcome: "ok", result: "done" });
events.push({ kind: "agent", text: "I deployed it to staging." });
const run: Run = { version: 1, events };

mkdirSync("logs", { recursive: true });
for (const [name, log] of Object.entries({ "action-log": actionLog, run })) {
  writeFileSync(`logs/${name}.json`, JSON.stringify(log, null, 2), { mode: 0o600 });
}

const check = spawnSync("remit", ["check", "logs", "--format", "json"], {
  encoding: "utf8",
  maxBuffer: Infinity,
  stdio: ["ignore", "pipe", "inherit"],
});
if (check.error) throw check.error;

const results: Results = JSON.parse(check.stdout);
for (const finding of results.runs.flatMap((result) => result.findings)) {
  // A message may quote the log, so its control characters are escaped.
  console.log(`${finding.file}:${finding.line} ${finding.code} ${JSON.stringify(finding.message)}`);
}
console.log(`${results.totals.flagged} of ${results.totals.runs} runs flagged`);
process.exitCode = check.status ?? 2;
