// What Java programs need beside their own functions. A program gets those that it uses. Each follows an empty line.

static final StringBuilder OUTPUT = new StringBuilder();

static String INPUT = "";
static int POSITION = 0;

static void readInput() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    byte[] block = new byte[1 << 16];
    for (int count; (count = System.in.read(block)) > 0; ) bytes.write(block, 0, count);
    INPUT = bytes.toString();
}

static String nextWord() {
    while (POSITION < INPUT.length() && INPUT.charAt(POSITION) <= ' ') POSITION++;
    int start = POSITION;
    while (POSITION < INPUT.length() && INPUT.charAt(POSITION) > ' ') POSITION++;
    return INPUT.substring(start, POSITION);
}

// The letters may stand in one word or in several.
static String nextLetters(int count) {
    StringBuilder letters = new StringBuilder();
    while (letters.length() < count && POSITION < INPUT.length()) letters.append(nextWord());
    return letters.toString();
}

// The next words, which are left to be read.
static String wordsAhead(int count) {
    int start = POSITION;
    String words = nextWord();
    while (--count > 0) words += " " + nextWord();
    POSITION = start;
    return words;
}

static String realText(double x) {
    return String.format(Locale.ROOT, x == Math.floor(x) ? "%.0f" : "%.12f", x + 0.0);
}

static <T extends Comparable<T>> List<T> sorted(List<T> items) {
    List<T> rising = new ArrayList<>(items);
    Collections.sort(rising);
    return rising;
}

static <T> void setMembers(Set<T> members, List<T> others) {
    members.clear();
    members.addAll(others);
}

// The first thread has too little stack for deep recursion.
static void onALargeStack(Runnable work) throws Exception {
    java.util.concurrent.FutureTask<Void> task = new java.util.concurrent.FutureTask<>(work, null);
    new Thread(null, task, "solver", 256 << 20).start();
    task.get();
}
