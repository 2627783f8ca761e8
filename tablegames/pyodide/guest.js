// Starts a guest under Deno, which allows it nothing but to read the bundle, and then not that.
import { load } from "./load.js";

const MILLISECONDS_A_TICK = 200, SIGINT = 2;
const quiet = () => {}, env = { PYTHONHASHSEED: "0", HOME: "/home/pyodide" };
const pyodide = await load({ env, stdin: () => null, stdout: quiet, stderr: quiet }, ["packages.bin"]);
for (const path of Deno.args) Deno.permissions.revokeSync({ name: "read", path });

function send(line) {
  const bytes = new TextEncoder().encode(line);
  try {
    for (let done = 0; done < bytes.length; ) done += Deno.stdout.writeSync(bytes.subarray(done));
  } catch {
    Deno.exit(1); // nobody listens any more
  }
}

// The host sends one line, and then waits.
function receive() {
  const part = new Uint8Array(65536);
  let line = "";
  while (!line.endsWith("\n")) {
    line += new TextDecoder().decode(part.subarray(0, Deno.stdin.readSync(part) ?? Deno.exit(0)));
  }
  return line;
}

// Python looks here for a signal all the time, and so gets one at each tick.
let looks = 0, next = 0;
const signals = {
  get 0() {
    if (++looks % 16 || Date.now() < next) return 0;
    next = Date.now() + MILLISECONDS_A_TICK;
    return SIGINT;
  },
  set 0(_) {},
};
const processorSeconds = () => Object.values(process.threadCpuUsage()).reduce((a, b) => a + b) / 1e6;
const startTicks = () => pyodide.setInterruptBuffer(signals);
const { serve } = pyodide.pyimport("tablegames.execution.worker");
await serve.callPromising(send, receive, processorSeconds, startTicks);
