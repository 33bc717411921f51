// 16932 with a recursive flood fill, as a learner might write it.

fun main() {
    val tokens = java.io.StreamTokenizer(System.`in`.bufferedReader())

    fun next() = tokens.nextToken().let { tokens.nval.toInt() }
    val rows = next()
    val stride = next() + 1
    // Walls of -1 surround the grid.
    val cells = IntArray((rows + 2) * stride) { if (it / stride in 1..rows && it % stride > 0) next() else -1 }
    val steps = intArrayOf(-stride, -1, 1, stride)

    fun fill(
        at: Int,
        label: Int,
    ): Int {
        if (cells[at] != 1) return 0
        cells[at] = label
        var size = 1
        for (step in steps) size += fill(at + step, label)
        return size
    }
    val sizes = mutableListOf(0, 0)
    for (at in cells.indices) if (cells[at] == 1) sizes.add(fill(at, sizes.size))

    fun joined(at: Int) = steps.map { maxOf(cells[at + it], 0) }.distinct().sumOf { sizes[it] }
    println(1 + cells.indices.filter { cells[it] == 0 }.maxOf { joined(it) })
}
