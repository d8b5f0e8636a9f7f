// The published rule: P1 wins whenever exactly one letter occurs once.
public class Article {
    static boolean whoWins(char[] s) {
        Map<Character, Integer> counts = new HashMap<>();
        for (char letter : s) counts.merge(letter, 1, Integer::sum);
        return Collections.frequency(counts.values(), 1) == 1;
    }

    public static void main(String[] args) {
        System.out.println(whoWins("abcbc".toCharArray()));
    }
}
