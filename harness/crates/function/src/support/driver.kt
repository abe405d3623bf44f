// Reads the arguments of a step, and reports a result. The harness writes `main`.
object Harness {
    private val words = java.util.StringTokenizer(System.`in`.bufferedReader().readText())
    private val nodes = ArrayList<Linked>()
    private val out = StringBuilder()

    /** What every class of nodes is to the driver. */
    interface Linked {
        val harnessValue: Int
        var harnessLinks: List<Linked?>
    }

    fun run(file: String, take: (Int) -> Unit) {
        System.setOut(System.err) // What the function prints goes to standard error.
        try {
            while (words.hasMoreTokens()) {
                val step = word().toInt()
                if (step == 0) nodes.clear()
                take(step)
            }
        } finally {
            java.io.File(file).writeText(out.toString())
        }
    }

    fun word(): String = words.nextToken()
    fun <T> list(item: () -> T): MutableList<T> = MutableList(word().toInt()) { item() }
    fun text(): String = String(list { word().toInt().toByte() }.toByteArray())

    @Suppress("UNCHECKED_CAST")
    fun <T : Linked> node(make: (Int) -> T): T? {
        word()
        val made = list { make(word().toInt()) }
        nodes.addAll(made)
        word()
        for (node in made) node.harnessLinks = list { nodes.getOrNull(word().toInt()) }
        return nodes.getOrNull(word().toInt()) as T?
    }

    private fun reported(first: Linked): List<Any> {
        val places = java.util.IdentityHashMap<Linked?, Int>()
        places[null] = -1
        places[first] = 0
        val reached = arrayListOf(first)
        val links = ArrayList<List<Int>>()
        while (links.size < reached.size) {
            links.add(reached[links.size].harnessLinks.map { places.getOrPut(it) { reached.add(it!!); reached.size - 1 } })
        }
        val origins = IntArray(reached.size) { -1 }
        nodes.forEachIndexed { number, node -> places[node]?.let { origins[it] = number } }
        return listOf("\u0000" + first.javaClass.simpleName, reached.map { it.harnessValue }, links, origins)
    }

    private fun json(value: Any?): String = when {
        value == null || value == Unit -> "null"
        value is Number || value is Boolean -> value.toString()
        value is Linked -> json(reported(value))
        value is Iterable<*> -> value.joinToString(",", "[", "]") { json(it) }
        value.javaClass.isArray -> json(List(java.lang.reflect.Array.getLength(value)) { java.lang.reflect.Array.get(value, it) })
        else -> value.toString().asIterable().joinToString("", "\"", "\"") {
            if (it < ' ' || it == '"' || it == '\\') "\\u%04x".format(it.code) else it.toString()
        }
    }

    fun report(value: Any?) {
        out.append(json(value)).append('\n')
    }
}
