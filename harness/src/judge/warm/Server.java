// Runs one program again and again in this JVM. Its classes are loaded afresh each time, so every static
// field starts as new. `server.rs` has the protocol.
import java.io.*;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;

public class Server {
    static final long LARGEST_OUTPUT = 16 << 20;
    static final long MOST_GARBAGE = 32 << 20;

    public static void main(String[] arguments) throws Exception {
        File folder = new File(arguments[0]);
        if (reachesTheRealStreams(folder)) return;
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream replies = System.out;
        Runtime runtime = Runtime.getRuntime();
        replies.println("ready");
        for (String request; (request = requests.readLine()) != null; ) {
            long began = System.nanoTime();
            int status = run(folder, request.split("\0", -1)) ? 0 : 1;
            long microseconds = (System.nanoTime() - began) / 1000;
            long memory = runtime.totalMemory() - runtime.freeMemory();
            replies.println(new StringBuilder("ended ").append(status).append(' ').append(microseconds).append(' ').append(memory));
            if (memory > MOST_GARBAGE) System.gc();
        }
    }

    static boolean reachesTheRealStreams(File folder) throws IOException {
        for (File file : folder.listFiles()) {
            if (!file.getName().endsWith(".class")) continue;
            String content = new String(Files.readAllBytes(file.toPath()), StandardCharsets.ISO_8859_1);
            if (content.contains("FileDescriptor") || content.contains("/dev/std")) return true;
        }
        return false;
    }

    static boolean run(File folder, String[] fields) throws Exception {
        ClassLoader library = ClassLoader.getSystemClassLoader().getParent();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toURI().toURL()}, library);
                InputStream input = new FileInputStream(fields[0]);
                OutputStream output = new LimitedFile(fields[1])) {
            System.setIn(new BufferedInputStream(input));
            // As with the real one, what a program leaves in the buffer is lost.
            System.setOut(new PrintStream(new BufferedOutputStream(output, 8192), true, "UTF-8"));
            Program program = new Program(loader, Arrays.copyOfRange(fields, 2, fields.length));
            new Thread(program, program, "main").start();
            for (Thread[] living = new Thread[1]; program.enumerate(living) > 0; ) living[0].join();
            boolean isTraced = new File(folder, "harnesstracer").isDirectory();
            return (!isTraced || (boolean) loader.loadClass("harnesstracer.Tracer").getMethod("end").invoke(null)) && !program.hasFailed;
        }
    }

    /** One run, with all the threads that it starts. */
    static class Program extends ThreadGroup implements Runnable {
        final ClassLoader loader;
        final String[] arguments;
        volatile boolean hasFailed;

        Program(ClassLoader loader, String[] arguments) {
            super("main");
            this.loader = loader;
            this.arguments = arguments;
        }

        public void run() {
            try {
                Method main = loader.loadClass("Main").getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) arguments);
            } catch (ReflectiveOperationException failure) {
                hasFailed = true;
            }
        }

        public void uncaughtException(Thread thread, Throwable failure) {
            hasFailed = true;
        }
    }

    static class LimitedFile extends FileOutputStream {
        long written;

        LimitedFile(String name) throws IOException {
            super(name, true);
        }

        public void write(byte[] bytes, int start, int count) throws IOException {
            written += count;
            if (written > LARGEST_OUTPUT) Runtime.getRuntime().halt(1);
            super.write(bytes, start, count);
        }
    }
}
