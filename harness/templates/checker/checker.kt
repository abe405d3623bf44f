// Exit with 0 for a right output, and with 1 and a reason for a wrong one. 3 says that the checker itself failed.
fun main(names: Array<String>) {
    val (given, output, answer) = names.take(3).map { java.io.File(it).readText().trim().split(Regex("\\s+")) }
    if (output == answer) return

    // Decide here whether `output` is right for `given` too.
    System.err.println("fill in the checker")
    kotlin.system.exitProcess(3)
}
