import java.util.StringTokenizer

fun main() {
    val tokens = StringTokenizer(System.`in`.bufferedReader().readText())
    val out = StringBuilder()

    // This counts the tokens. Read yours with `val n = tokens.nextToken().toInt()`.
    out.append(tokens.countTokens()).append('\n')

    print(out)
}
