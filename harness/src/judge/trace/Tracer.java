package harnesstracer;

import java.io.FileOutputStream;
import java.io.IOException;

/** Called by a solution that `Rewrite.java` has rewritten. `mod.rs` has the form of the file that it writes. */
public class Tracer extends Thread {
    static final int SITES = Integer.parseInt("{sites}");
    static final int LONGEST_TEXT = 32;
    static final long[] counts = new long[SITES];
    /** Three for each comparison: the last operands that were less, equal and greater. */
    static final long[][] numbers = new long[3 * SITES][];
    static final String[][] texts = new String[3 * SITES][];
    static final Tracer hook = new Tracer();
    static StringBuilder overflow;

    static {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** An overflow does not stop the program, whose trace is wanted whole. It is told at the end, as a crash. */
    public void run() {
        if (!write()) {
            System.err.println(overflow);
            Runtime.getRuntime().halt(1);
        }
    }

    /** For a JVM that lives on. */
    public static boolean end() {
        Runtime.getRuntime().removeShutdownHook(hook);
        return write();
    }

    public static void at(int site) {
        counts[site]++;
    }

    public static int compare(int site, long left, long right) {
        int relation = Long.compare(left, right), slot = 3 * site + 1 + relation;
        if (numbers[slot] == null) numbers[slot] = new long[2];
        numbers[slot][0] = left;
        numbers[slot][1] = right;
        return relation;
    }

    public static boolean equal(int site, String left, String right) {
        if (right != null) texts[3 * site + 1 + Integer.signum(left.compareTo(right))] = new String[] {left, right};
        return left.equals(right);
    }

    public static int ofInts(String place, long left, char operator, long right) {
        long result = ofLongs(place, left, operator, right);
        if (result != (int) result) overflows("int", place, left, operator, right);
        return (int) result;
    }

    public static long ofLongs(String place, long left, char operator, long right) {
        long result = operator == '+' ? left + right : operator == '-' ? left - right : left * right;
        boolean wraps = operator == '+' ? ((left ^ result) & (right ^ result)) < 0
                : operator == '-' ? ((left ^ right) & (left ^ result)) < 0
                : Math.multiplyHigh(left, right) != result >> 63;
        if (wraps) overflows("long", place, left, operator, right);
        return result;
    }

    /** These two check `left += right` and the like, and give `right` back. */
    public static long intoInts(String place, long left, char operator, long right) {
        ofInts(place, left, operator, right);
        return right;
    }

    public static long intoLongs(String place, long left, char operator, long right) {
        ofLongs(place, left, operator, right);
        return right;
    }

    static void overflows(String type, String place, long left, char operator, long right) {
        if (overflow != null) return;
        overflow = new StringBuilder("Exception in thread \"checks\" ").append(type).append(" overflow: ");
        overflow.append(left).append(' ').append(operator).append(' ').append(right).append("\n\tat (").append(place).append(')');
    }

    /** Whether nothing has overflowed. */
    static boolean write() {
        StringBuilder lines = new StringBuilder();
        for (int slot = 0; slot < 3 * SITES; slot++) {
            int site = slot / 3;
            if (slot % 3 == 0 && counts[site] > 0) lines.append("block ").append(site).append(' ').append(counts[site]).append('\n');
            if (numbers[slot] != null) {
                lines.append("numbers ").append(site).append(' ').append(numbers[slot][0]).append(' ').append(numbers[slot][1]).append('\n');
            }
            if (texts[slot] != null) {
                lines.append("texts ").append(site);
                for (String text : texts[slot]) lines.append(' ').append(text, 0, Math.min(text.length(), LONGEST_TEXT));
                lines.append('\n');
            }
        }
        try (FileOutputStream file = new FileOutputStream("harness.trace")) {
            file.write(lines.toString().getBytes("UTF-8"));
        } catch (IOException unwritten) {
            // The hunt goes on without this trace.
        }
        return overflow == null;
    }
}
