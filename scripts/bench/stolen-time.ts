import { existsSync, readFileSync } from "node:fs";

const COUNTERS = "/proc/stat";
/** Among a CPU's counters: user, nice, system, idle, iowait, irq, softirq, steal. */
const STEAL = 7;

function ticks(): { stolen: number; all: number } {
  const [total = ""] = existsSync(COUNTERS) ? readFileSync(COUNTERS, "utf8").split("\n", 1) : [];
  const counts = (total.match(/\d+/g) ?? []).slice(0, STEAL + 1).map(Number);
  return { stolen: counts[STEAL] ?? 0, all: counts.reduce((sum, count) => sum + count, 0) };
}

/** Gives the share of the CPU time since this call that a virtual machine's host took away. Only Linux tells. */
export function watchStolenTime(): () => number {
  const before = ticks();
  return () => {
    const { stolen, all } = ticks();
    return (stolen - before.stolen) / (all - before.all) || 0;
  };
}
