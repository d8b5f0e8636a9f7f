#include <stdio.h>

// The published rule: P1 wins whenever exactly one letter occurs once.
bool whoWins(char *s) {
    int counts[26] = {0}, singles = 0;
    for (; *s; s++) counts[*s - 'a']++;
    for (int i = 0; i < 26; i++) singles += counts[i] == 1;
    return singles == 1;
}

int main() {
    printf("%d\n", whoWins("abcbc"));
}
