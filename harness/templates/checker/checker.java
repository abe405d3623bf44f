// Exit with 0 for a right output, and with 1 and a reason for a wrong one. 3 says that the checker itself failed.
import java.nio.file.*;
import java.util.*;

class Main {
    static String[] tokens(String name) throws Exception {
        return new String(Files.readAllBytes(Paths.get(name)), "UTF-8").trim().split("\\s+");
    }

    public static void main(String[] names) throws Exception {
        String[] given = tokens(names[0]), output = tokens(names[1]), answer = tokens(names[2]);
        if (Arrays.equals(output, answer)) return;

        // Decide here whether `output` is right for `given` too.
        System.err.println("fill in the checker");
        System.exit(3);
    }
}
