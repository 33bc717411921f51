// The habits of Java programs, which the page does not run. `solve` takes a scanner over an input.

const java = (main, members = "") => `import java.io.*;
import java.util.*;

public class Main {
  static int solve(Scanner in) {
    int n = in.nextInt(), half = n / 2, total = 0;
    int[] cells = new int[n * n];
    for (int at = 0; at < n * n; at++) cells[at] = in.nextInt();
    for (int round = 0; round < 4; round++) {
      int[] turned = new int[n * n];
      Set<Integer> seen = new HashSet<>();
      for (int start = 0; start < n * n; start++) {
        int row = start / n, col = start % n, top = row > half ? half + 1 : 0, left = col > half ? half + 1 : 0, border = 0;
        boolean isCross = row == half || col == half;
        turned[isCross ? (n - 1 - col) * n + row : (top + col - left) * n + left + half - 1 - row + top] = cells[start];
        List<Integer> group = new ArrayList<>();
        if (seen.add(start)) group.add(start);
        for (int next = 0; next < group.size(); next++) {
          int at = group.get(next);
          for (int near : new int[] {at - n, at + n, at % n > 0 ? at - 1 : -1, (at + 1) % n > 0 ? at + 1 : -1}) {
            if (near < 0 || near >= n * n) continue;
            if (cells[near] != cells[start]) border += cells[near];
            else if (seen.add(near)) group.add(near);
          }
        }
        total += group.size() * cells[start] * border;
      }
      cells = turned;
    }
    return total;
  }
  ${members}
  public static void main(String[] args) throws Exception {
    ${main}
  }
}`;
const FINDS = "int answer = solve(new Scanner(System.in));";
const printing = (code, members) => java(`${FINDS}\n    ${code}`, members);
const doing = (middle, members) => printing(`${middle}\n    System.out.println(answer);`, members);

export const JAVA_HABITS = {
  AC: {
    "keeps its sum in a static field": printing("sum += answer; System.out.println(sum);", "static int sum;"),
    "closes its writer": printing("PrintWriter out = new PrintWriter(System.out); out.print(answer); out.close();"),
    "calls exit": printing("System.out.println(answer); System.exit(0); System.out.println(0);"),
    "prints in a thread": printing('new Thread(null, () -> System.out.println(answer), "", 1 << 26).start();'),
    "reads through a descriptor": java(
      "System.out.println(solve(new Scanner(new FileInputStream(FileDescriptor.in))));",
    ),
    "makes much garbage": doing("for (int i = 0; i < 300; i++) table = new byte[1 << 20];", "static byte[] table;"),
  },
  WA: {
    "forgets to flush": printing("new PrintWriter(System.out).print(answer);"),
    "writes bytes that are never flushed": printing(
      'for (byte digit : ("" + answer).getBytes()) System.out.write(digit);',
    ),
    "crashes in a thread": printing("new Thread(() -> System.out.println(answer / (answer - answer))).start();"),
    "prints its test's number": printing('System.out.println("#1 " + answer);'),
  },
  RTE: {
    "reads input.txt": java(
      `System.setIn(new FileInputStream("input.txt"));\n    ${FINDS} System.out.println(answer);`,
    ),
    "reads a resource": java('System.out.println(solve(new Scanner(Main.class.getResourceAsStream("input.txt"))));'),
    "goes past an array": doing("args[0] = null;"),
    "exits with 1": printing("System.out.println(answer); System.exit(1);"),
    "recurses without end": doing("walk();", "static void walk() { walk(); }"),
  },
  MLE: {
    "holds 300 MB": doing("if (answer == 216) table = new byte[300 << 20];", "static byte[] table;"),
  },
  CE: {
    "forgets a type": doing("count = 1;"),
  },
};
