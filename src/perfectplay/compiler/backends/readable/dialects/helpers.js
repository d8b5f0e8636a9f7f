// What programs in JavaScript need beside their own functions. A program gets those that it uses. Each follows an empty line.

const OUTPUT = [];

let INPUT = "";
let POSITION = 0;

function readInput() {
    INPUT = require("fs").readFileSync(0, "utf8");
}

function nextWord() {
    while (POSITION < INPUT.length && INPUT.charCodeAt(POSITION) <= 32) POSITION++;
    const start = POSITION;
    while (POSITION < INPUT.length && INPUT.charCodeAt(POSITION) > 32) POSITION++;
    return INPUT.slice(start, POSITION);
}

// The letters may stand in one word or in several.
function nextLetters(count) {
    let letters = "";
    while (letters.length < count && POSITION < INPUT.length) letters += nextWord();
    return letters;
}

// The next words, which are left to be read.
function wordsAhead(count) {
    const start = POSITION;
    const words = Array.from({ length: count }, nextWord);
    POSITION = start;
    return words.join(" ");
}

function realText(x) {
    return Number.isInteger(x) ? String(BigInt(x)) : x.toFixed(12);
}

function sorted(items) {
    return items.slice().sort((a, b) => (a < b ? -1 : a > b ? 1 : 0));
}

function popped(items, index) {
    return index === 0 ? items.shift() : items.splice(index, 1)[0];
}

function setMembers(members, others) {
    members.clear();
    for (const member of others) members.add(member);
}

// A text that only equal values share.
function keyOf(value) {
    if (Array.isArray(value)) return `[${value.map(keyOf)}]`;
    return typeof value === "string" ? JSON.stringify(value) : String(value);
}

// A Map would tell two arrays apart, even if they have the same items.
class MapOfArrays {
    entries = new Map();
    get size() { return this.entries.size; }
    has(key) { return this.entries.has(keyOf(key)); }
    get(key) { return this.entries.get(keyOf(key))[1]; }
    set(key, value) { this.entries.set(keyOf(key), [key, value]); }
    delete(key) { this.entries.delete(keyOf(key)); }
    clear() { this.entries.clear(); }
    keys() { return Array.from(this.entries.values(), (entry) => entry[0]); }
}

class SetOfArrays extends MapOfArrays {
    constructor(members) {
        super();
        for (const member of members) this.add(member);
    }
    add(member) { this.set(member, true); }
}

// Only a new thread can be given the stack that deep recursion needs.
function onALargeStack(work) {
    const { Worker, isMainThread } = require("worker_threads");
    if (isMainThread) new Worker(__filename, { resourceLimits: { stackSizeMb: 250 } });
    else work();
}
