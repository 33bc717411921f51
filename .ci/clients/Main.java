import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.HashSet;

/**
 * Solves 16932 with a recursive flood fill. The program is right, but on large inputs it overflows the JVM's default
 * stack. .ci/steps/clients.sh uses it to check that deploy/judge0.py does not count such an overflow as a failure.
 */
public class Main {
    static final StreamTokenizer IN = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    static int[] grid, sides;

    static int read() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    static int fill(int at, int label) {
        grid[at] = label;
        int size = 1;
        for (int side : sides) if (grid[at + side] == 1) size += fill(at + side, label);
        return size;
    }

    public static void main(String[] args) throws IOException {
        int rows = read(), cols = read(), width = cols + 2, label = 2, best = 0;
        grid = new int[(rows + 2) * width];
        sides = new int[] {-1, 1, -width, width};
        int[] cells = new int[rows * cols], sizes = new int[grid.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = (i / cols + 1) * width + i % cols + 1;
            grid[cells[i]] = read();
        }
        for (int at : cells) if (grid[at] == 1) sizes[label] = fill(at, label++);
        for (int at : cells) {
            if (grid[at] != 0) continue;
            HashSet<Integer> joined = new HashSet<>();
            int total = 1;
            for (int side : sides) if (joined.add(grid[at + side])) total += sizes[grid[at + side]];
            best = Math.max(best, total);
        }
        System.out.println(best);
    }
}
