// Takes the steps on its input, and reports each result. The harness appends the call of `main`.
const fs = require("fs");
const path = require("path");
const vm = require("vm");

// What LeetCode has without an import. Each is loaded when a solution first uses it.
const PACKAGES = {
  lodash: ["_"],
  "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
  "@datastructures-js/queue": ["Queue"],
  "@datastructures-js/deque": ["Deque"],
};

let call;
let nodes = [];

function supplyPackages() {
  for (const [name, exported] of Object.entries(PACKAGES)) {
    for (const key of exported) {
      const set = (value) => Object.defineProperty(globalThis, key, { value, writable: true })[key];
      const get = () => set(key === "_" ? require(name) : require(name)[key]);
      Object.defineProperty(globalThis, key, { get, set, configurable: true });
    }
  }
}

function supplyNodes() {
  for (const [name, { fields, listed }] of Object.entries(call.nodes)) {
    const make = function (val = 0, ...links) {
      this.val = val;
      fields.forEach((field, at) => (this[field] = links[at] || (listed ? [] : null)));
    };
    globalThis[name] = globalThis[`_${name}`] = make;
  }
}

function read(value, kind) {
  if (!kind) return value;
  if (Array.isArray(kind)) return value.map((item) => read(item, kind[0]));
  const [values, links, passed] = value;
  const [Made, { fields, listed }, first] = [vm.runInThisContext(kind), call.nodes[kind], nodes.length];
  for (const val of values) nodes.push(new Made(val));
  links.forEach((numbers, at) => {
    const targets = numbers.map((number) => nodes[number] || null);
    fields.forEach((field, place) => (nodes[first + at][field] = listed ? targets : targets[place]));
  });
  return nodes[passed] || null;
}

function reported(first, name) {
  const { fields, listed } = call.nodes[name];
  const [places, links] = [new Map([[first, 0]]), []];
  for (const node of places.keys()) {
    const targets = listed ? node[fields[0]] || [] : fields.map((field) => node[field]);
    for (const target of targets) if (target && !places.has(target)) places.set(target, places.size);
    links.push(targets.map((target) => (target ? places.get(target) : -1)));
  }
  const [reached, given] = [[...places.keys()], new Map(nodes.map((node, at) => [node, at]))];
  return [`\0${name}`, reached.map((it) => it.val), links, reached.map((it) => (given.has(it) ? given.get(it) : -1))];
}

function written(value) {
  if (value === null || value === undefined) return "null";
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value, written)}]`;
  const fits = (name) => call.nodes[name] && call.nodes[name].fields.every((field) => field in value);
  const name = typeof value === "object" && "val" in value && ["Node", "TreeNode", "ListNode"].find(fits);
  return name ? written(reported(value, name)) : JSON.stringify(value);
}

function load() {
  let source = fs.readFileSync(path.join(__dirname, call.file), "utf8");
  if (call.file.endsWith(".ts")) {
    const module = require("module");
    try {
      source = module.stripTypeScriptTypes(source);
    } catch {
      // An `enum` is more than a type. This way moves the lines, so it comes second.
      source = module.stripTypeScriptTypes(source, { mode: "transform" });
    }
  }
  Object.assign(globalThis, { require, module: { exports: {} }, exports: {} });
  if (call.imports) supplyPackages();
  supplyNodes();
  vm.runInThisContext(source, { filename: call.shown });
}

function main(described) {
  call = described;
  // What the function prints goes to standard error.
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const steps = fs.readFileSync(0, "utf8").trim().split("\n");
  const results = [];
  process.on("exit", () => fs.writeFileSync(call.results, results.join("\n")));
  load();
  let object;
  const invoke = (name, given) => (object ? object[name](...given) : vm.runInThisContext(name)(...given));
  for (const line of steps) {
    const [number, ...values] = JSON.parse(line);
    const step = call.steps[number];
    if (number === 0) nodes = [];
    const given = values.map((value, at) => read(value, step.parameters[at]));
    if (number === 0) object = step.name && new (vm.runInThisContext(step.name))(...given);
    const result = number === 0 ? null : invoke(step.name, given);
    results.push(written(step.undone_by ? invoke(step.undone_by, [result]) : result));
    if (step.shows_first) results.push(written(given[0]));
  }
}
