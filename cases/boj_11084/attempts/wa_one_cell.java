package study.bfs;

import java.util.ArrayDeque;
import java.util.Scanner;

/** Takes staying on the only cell for a jump. The package and the class name are no mistake here. */
public class KnightRoutes {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int rows = input.nextInt(), columns = input.nextInt();
        int[] visit = new int[rows * columns], routes = new int[rows * columns];
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        queue.add(0);
        visit[0] = routes[0] = 1;
        while (!queue.isEmpty()) {
            int from = queue.poll();
            for (int move = 0; move < 25; move++) {
                int down = move / 5 - 2, right = move % 5 - 2;
                int r = from / columns + down, c = from % columns + right, to = r * columns + c;
                if (Math.abs(down * right) != 2 || r < 0 || c < 0 || r >= rows || c >= columns) continue;
                if (visit[to] == 0) {
                    visit[to] = visit[from] + 1;
                    queue.add(to);
                }
                if (visit[to] == visit[from] + 1) routes[to] = (routes[to] + routes[from]) % 1_000_000_009;
            }
        }
        int goal = rows * columns - 1;
        System.out.println(visit[goal] == 0 ? "None" : Math.max(1, visit[goal] - 1) + " " + routes[goal]);
    }
}
