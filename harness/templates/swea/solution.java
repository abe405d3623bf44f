import java.io.*;
import java.util.*;

class Solution {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder out = new StringBuilder();
        int cases = Integer.parseInt(in.readLine().trim());
        for (int number = 1; number <= cases; number++) {
            StringTokenizer tokens = new StringTokenizer(in.readLine());
            long answer = 0;
            while (tokens.hasMoreTokens()) answer += Long.parseLong(tokens.nextToken());
            out.append('#').append(number).append(' ').append(answer).append('\n');
        }
        System.out.print(out);
    }
}
