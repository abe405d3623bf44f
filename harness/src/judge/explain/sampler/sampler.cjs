// Loaded before a solution. A second thread profiles it, since the solution's own may never pause, and writes the
// samples down as Python's tracebacks.
const { Worker, isMainThread, workerData } = require("worker_threads");

const PROFILED_MICROSECONDS = 1e6;
// The values of the number that both threads share.
const [STARTING, PROFILING, ENDED] = [0, 1, 2];

if (isMainThread) {
  const state = new Int32Array(new SharedArrayBuffer(4));
  new Worker(__filename, { workerData: state, execArgv: [] }).unref();
  Atomics.wait(state, 0, STARTING, 10000);
  process.on("exit", () => {
    Atomics.store(state, 0, ENDED);
    Atomics.wait(state, 0, ENDED, 10000);
  });
} else {
  const session = new (require("inspector").Session)();
  session.connectToMainThread();
  session.post("Profiler.enable");
  session.post("Profiler.start");
  Atomics.store(workerData, 0, PROFILING);
  Atomics.notify(workerData, 0);
  const before = process.cpuUsage();
  const timer = setInterval(() => {
    const isRunning = Atomics.load(workerData, 0) === PROFILING;
    if (isRunning && process.cpuUsage(before).user < PROFILED_MICROSECONDS) return;
    clearInterval(timer);
    setTimeout(() => {}, 60000); // A thread with nothing to wait for would end before the reply.
    session.post("Profiler.stop", (_, { profile }) => {
      require("fs").writeFileSync(process.env.HARNESS_SAMPLES, tracebacks(profile));
      process.kill(process.pid, "SIGKILL");
    });
  }, 50);
}

// The profile only counts the ticks of each line, so every line's are spread evenly over the time.
function tracebacks({ nodes }) {
  const callers = new Map(nodes.flatMap((node) => (node.children || []).map((child) => [child, node])));
  // A built-in function has no file, and its ticks have the line that called it.
  const fileOf = (node) => (node ? node.callFrame.url || fileOf(callers.get(node.id)) : "");
  const samples = [];
  for (const node of nodes) {
    for (const { line, ticks } of node.positionTicks || []) {
      const text = `Stack\n  File "${fileOf(node)}", line ${line} in ?\n`;
      for (let tick = 0; tick < ticks; tick++) samples.push({ at: tick / ticks, text });
    }
  }
  return samples.sort((a, b) => a.at - b.at).map((sample) => sample.text).join("");
}
