// The published rule: P1 wins whenever exactly one letter occurs once.
class Article {
    static string whoWins(string s) {
        return s.GroupBy(letter => letter).Count(same => same.Count() == 1) == 1 ? "First" : "Second";
    }

    static void Main() {
        Console.WriteLine(whoWins("abcbc"));
    }
}
