// Exit with 0 for a right output, and with 1 and a reason for a wrong one. 3 says that the checker itself failed.
const tokens = (name) => require("fs").readFileSync(name, "utf8").trim().split(/\s+/);
const [given, output, answer] = process.argv.slice(2, 5).map(tokens);
if (output.join(" ") === answer.join(" ")) process.exit(0);

// Decide here whether `output` is right for `given` too.
console.error("fill in the checker");
process.exit(3);
