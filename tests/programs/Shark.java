import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/** 21609, as a learner might write it. The score is static, so a run that shares it with another goes wrong. */
public class Shark {
    static final int EMPTY = -2;
    static final int[][] STEPS = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    static int n;
    static int score;
    static int[][] board;

    static List<int[]> bestGroup() {
        List<int[]> best = new ArrayList<>();
        int bestRank = 0;
        boolean[][] seen = new boolean[n][n];
        for (int at = 0; at < n * n; at++) {
            int color = board[at / n][at % n];
            if (color <= 0 || seen[at / n][at % n]) continue;
            List<int[]> cells = new ArrayList<>();
            cells.add(new int[] {at / n, at % n});
            seen[at / n][at % n] = true;
            int rainbows = 0;
            for (int next = 0; next < cells.size(); next++) {
                for (int[] step : STEPS) {
                    int r = cells.get(next)[0] + step[0], c = cells.get(next)[1] + step[1];
                    if (r < 0 || r >= n || c < 0 || c >= n || seen[r][c]) continue;
                    if (board[r][c] != color && board[r][c] != 0) continue;
                    seen[r][c] = true;
                    if (board[r][c] == 0) rainbows++;
                    cells.add(new int[] {r, c});
                }
            }
            for (int[] cell : cells) seen[cell[0]][cell[1]] = board[cell[0]][cell[1]] > 0;
            int rank = 1000 * cells.size() + rainbows;
            if (cells.size() > 1 && rank >= bestRank) {
                best = cells;
                bestRank = rank;
            }
        }
        return best;
    }

    static void fall() {
        for (int c = 0; c < n; c++) {
            for (int r = n - 1, floor = n; r >= 0; r--) {
                int block = board[r][c];
                if (block == -1) {
                    floor = r;
                } else if (block != EMPTY) {
                    board[r][c] = EMPTY;
                    board[--floor][c] = block;
                }
            }
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        n = Integer.parseInt(new StringTokenizer(in.readLine()).nextToken());
        board = new int[n][n];
        for (int[] row : board) {
            StringTokenizer line = new StringTokenizer(in.readLine());
            for (int c = 0; c < n; c++) row[c] = Integer.parseInt(line.nextToken());
        }
        for (List<int[]> group = bestGroup(); !group.isEmpty(); group = bestGroup()) {
            score += group.size() * group.size();
            for (int[] cell : group) board[cell[0]][cell[1]] = EMPTY;
            fall();
            int[][] turned = new int[n][n];
            for (int at = 0; at < n * n; at++) turned[at / n][at % n] = board[at % n][n - 1 - at / n];
            board = turned;
            fall();
        }
        System.out.println(score);
    }
}
