// What C# programs need beside their own functions. A program gets those that it uses. Each follows an empty line.

static readonly StringBuilder OUTPUT = new StringBuilder();

static readonly string INPUT = new System.IO.StreamReader(Console.OpenStandardInput()).ReadToEnd();
static int POSITION = 0;

static string NextWord() {
    while (POSITION < INPUT.Length && INPUT[POSITION] <= ' ') POSITION++;
    int start = POSITION;
    while (POSITION < INPUT.Length && INPUT[POSITION] > ' ') POSITION++;
    return INPUT.Substring(start, POSITION - start);
}

// The letters may stand in one word or in several.
static string NextLetters(int count) {
    var letters = new StringBuilder();
    while (letters.Length < count && POSITION < INPUT.Length) letters.Append(NextWord());
    return letters.ToString();
}

// The next words, which are left to be read.
static string WordsAhead(int count) {
    int start = POSITION;
    string words = NextWord();
    while (--count > 0) words += " " + NextWord();
    POSITION = start;
    return words;
}

static string RealText(double x) {
    return (x + 0.0).ToString(x == Math.Floor(x) ? "F0" : "F12", System.Globalization.CultureInfo.InvariantCulture);
}

static T[] Sorted<T>(List<T> items) {
    T[] rising = items.ToArray();
    Array.Sort(rising);
    return rising;
}

static T Popped<T>(List<T> items, int index) {
    T item = items[index];
    items.RemoveAt(index);
    return item;
}

static void SetMembers<T>(HashSet<T> members, List<T> others) {
    members.Clear();
    members.UnionWith(others);
}

// A list that can be a key, as it equals any other with the same items.
sealed class Sequence<T> : List<T> {
    public Sequence() {}
    public Sequence(IEnumerable<T> items) : base(items) {}
    public override bool Equals(object other) => other != null && this.SequenceEqual((Sequence<T>)other);
    public override int GetHashCode() {
        int hash = 1;
        foreach (T item in this) hash = unchecked(hash * 1000003 + EqualityComparer<T>.Default.GetHashCode(item));
        return hash;
    }
}

// The first thread has too little stack for deep recursion.
static void OnALargeStack(System.Threading.ThreadStart work) {
    var thread = new System.Threading.Thread(work, 256 << 20);
    thread.Start();
    thread.Join();
}
