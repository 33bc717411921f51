// Tests your Java program against a gridjudge server, with nothing but a JDK (8 or later).
//
//     java GridJudge.java Main.java                        Java 11 and later
//     javac GridJudge.java && java GridJudge Main.java     Java 8
//
// In Eclipse, put this file beside Main.java or Solution.java, and choose Run As > Java Application.
// Options: --server URL, and --encoding NAME for a source that is neither UTF-8 nor from Korean Windows.
//
// It compiles your program in a temporary folder, and runs it on the inputs that the server offers.
// The server gets what the program prints, and decides the verdict. Your code stays on this machine.

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.charset.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.regex.*;
import java.util.stream.*;
import javax.tools.*;

public class GridJudge {
    // The server fills in these four when the file is downloaded.
    static String server = "http://localhost:8080/";
    static final String PUZZLE = "21609";
    static final int STACK_MB = 16;
    static final int MEMORY_MB = 2064;

    static final Charset UTF_8 = StandardCharsets.UTF_8;
    static final boolean IS_KOREAN = Locale.getDefault().getLanguage().equals("ko");
    /** A longer input gets no link. */
    static final int MAX_LINKED_INPUT = 8000;
    /** The time limit of a run that only checks something, and is not sent to the server. */
    static final double CHECK_SECONDS = 2;
    /** The shared JVM is given up if it takes longer than this for one input. */
    static final long HOST_MILLISECONDS = 1000;
    /** Linux tells how much memory a process holds. Elsewhere, the size of the heap enforces the limit. */
    static final boolean MEASURES_MEMORY = Files.exists(Paths.get("/proc/self/status")) && !isJava8();
    static final Pattern READS_FILE = Pattern.compile("(?m)^[ \\t]*System\\.setIn\\(new [\\w.]*FileInputStream\\(.*\\);");

    static Charset encoding = Charset.forName("MS949");
    static String token = System.getenv("GRIDJUDGE_TOKEN");
    static Path folder;
    static String fileName;
    static String mainClass;
    /** What the server is told about the source with each run, as JSON. */
    static String findings = "[]";
    /** The JVM that is running a single input. */
    static Process child;
    /** The shared JVM. */
    static Process host;
    static BufferedReader hostReplies;
    static boolean usesHost;
    /** The runs in the shared JVM, by the ids of their inputs. The server may offer an input several times. */
    static final Map<String, Run> hostRuns = new HashMap<>();

    /** What one run did. */
    static class Run {
        /** Why the run was cut short, as the server names that. It is null if the program ended by itself. */
        String ending;
        int exitCode;
        double seconds;
        Double memoryMib;
        boolean isByHost;
        String output = "";
        String stderr = "";
    }

    public static void main(String[] args) throws Exception {
        folder = Files.createTempDirectory("gridjudge-");
        Runtime.getRuntime().addShutdownHook(new Thread(GridJudge::cleanUp));
        try {
            Path source = null;
            for (int i = 0; i < args.length; i++) {
                if (args[i].equals("--server") && i + 1 < args.length) server = args[++i].replaceAll("/*$", "") + "/";
                else if (args[i].equals("--encoding") && i + 1 < args.length) encoding = charset(args[++i]);
                else source = Paths.get(args[i]);
            }
            System.exit(test((source == null ? findSource() : source).toAbsolutePath()) ? 0 : 1);
        } catch (IOException | IllegalArgumentException error) {
            System.err.println("GridJudge: " + error + " (" + server + ")");
            System.exit(2);
        }
    }

    static String say(String english, String korean) {
        return IS_KOREAN ? korean : english;
    }

    /** To Java, "cp949" is IBM's code page and not that of Korean Windows. */
    static Charset charset(String name) {
        return Charset.forName(name.equalsIgnoreCase("cp949") ? "MS949" : name);
    }

    /** Eclipse starts a program in the project's folder, so this looks below that for the folder of this file. */
    static Path findSource() throws IOException {
        String ownPath = GridJudge.class.getName().replace('.', '/') + ".java";
        try (Stream<Path> files = Files.walk(Paths.get(""), 10)) {
            return files.filter(file -> file.endsWith(ownPath))
                    .sorted(Comparator.comparing(Path::getNameCount))
                    .flatMap(self -> Stream.of(self.resolveSibling("Main.java"), self.resolveSibling("Solution.java")))
                    .filter(Files::exists)
                    .findFirst()
                    .orElseThrow(() -> new FileNotFoundException("Main.java, Solution.java"));
        }
    }

    /** Tests a program, prints the report, and returns whether the program is accepted. */
    static boolean test(Path source) throws Exception {
        byte[] bytes = Files.readAllBytes(source);
        if (Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8))) encoding = UTF_8;
        String code = new String(bytes, encoding).replaceFirst("^\\uFEFF", "");
        // A judge has no input.txt, so a line that opens one is made to fail here too.
        Matcher readsFile = READS_FILE.matcher(code);
        if (!compile(source, readsFile.replaceAll("System.setIn(new java.io.FileInputStream(\"input.txt\"));"))) return false;
        usesHost = copyHostClass();
        String runner = "{\"file\":" + quote(fileName) + ",\"slowness\":" + slowness() + ",\"has_shortcut\":" + usesHost + "}";
        String reply = post("{\"language\":\"java\",\"runner\":" + runner + "}");

        // If that stops the program, it has its verdict. It is tested without the line, for the explanation.
        if (readsFile.find(0) && runAlone(values(reply, "input").get(0), CHECK_SECONDS).stderr.contains("FileNotFound")) {
            findings = "[{\"kind\":\"reads-file\",\"verdict\":\"RTE\",\"line\":" + code.substring(0, readsFile.end()).split("\n").length + "}]";
            if (!compile(source, readsFile.replaceAll("if (false) $0"))) return false;
        }

        String last = answerUntilReport(reply);
        List<String> texts = values(last, "text");
        System.out.print(texts.get(texts.size() - 1));
        List<String> inputs = values(last, "input");
        if (!inputs.isEmpty() && inputs.get(0).length() <= MAX_LINKED_INPUT) {
            System.out.println(say("See the right rounds:", "올바른 진행 과정 보기:"));
            System.out.println("  " + server + "#puzzle=" + PUZZLE + "&input=" + URLEncoder.encode(inputs.get(0), "UTF-8"));
        }
        return values(last, "verdict").contains("AC");
    }

    /** Compiles the code, with any classes that it uses from other files. It prints the errors, if there are any. */
    static boolean compile(Path source, String code) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) throw new IOException(say("this Java has no compiler; use a JDK", "컴파일러가 없습니다. JDK로 실행하세요"));
        String bare = code.replaceAll("//.*|(?s:/\\*.*?\\*/)", "");
        String pack = firstGroup("(?m)^\\s*package\\s+([^\\s;]+)", bare, "");
        String name = firstGroup("(?m)^public\\s+(?:final\\s+)?class\\s+([^\\s{<]+)", bare, null);
        fileName = name == null ? source.getFileName().toString() : name + ".java";
        Path root = source.getParent();
        if (!pack.isEmpty() && root.endsWith(pack.replace('.', '/'))) {
            for (int depth = pack.split("\\.").length; depth > 0; depth--) root = root.getParent();
        }

        Path copy = Files.createDirectories(folder.resolve("source")).resolve(fileName);
        Files.write(copy, code.getBytes(encoding));
        Path classes = Files.createDirectories(folder.resolve("classes"));
        DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
        // Bytes that the encoding lacks are harmless in comments, so the file manager's complaints are dropped.
        try (StandardJavaFileManager files = javac.getStandardFileManager(complaint -> {}, null, encoding)) {
            boolean isModule = Files.exists(root.resolve("module-info.java"));
            if (!isModule) files.setLocation(StandardLocation.SOURCE_PATH, Collections.singleton(root.toFile()));
            files.setLocation(StandardLocation.CLASS_PATH, Collections.<File>emptyList());
            files.setLocation(StandardLocation.CLASS_OUTPUT, Collections.singleton(classes.toFile()));
            List<String> options = Arrays.asList("-nowarn", "-proc:none");
            List<File> sources = new ArrayList<>(Collections.singleton(copy.toFile()));
            if (isModule) sources.addAll(helpersBeside(source, bare));
            if (javac.getTask(null, files, errors, options, null, files.getJavaFileObjectsFromFiles(sources)).call()) {
                mainClass = findMainClass(classes);
                return true;
            }
        }
        System.out.println(say("CE  It does not compile.", "CE  컴파일에 실패했습니다."));
        String prefix = copy.getParent() + File.separator;
        errors.getDiagnostics().stream().limit(5).forEach(error -> System.out.println(error.toString().replace(prefix, "")));
        return false;
    }

    /** A project with module-info.java cannot be searched by the compiler, so its files are found by their names. */
    static List<File> helpersBeside(Path source, String code) throws IOException {
        try (Stream<Path> files = Files.list(source.getParent())) {
            return files.filter(file -> !file.equals(source)).map(Path::toFile)
                    .filter(file -> file.getName().endsWith(".java") && code.contains(file.getName().replace(".java", "")))
                    .collect(Collectors.toList());
        }
    }

    static String firstGroup(String regex, String text, String otherwise) {
        Matcher match = Pattern.compile(regex).matcher(text);
        return match.find() ? match.group(1) : otherwise;
    }

    /** Finds the class with a `main` method. If there are several, it prefers the one that the file is named after. */
    static String findMainClass(Path classes) throws IOException {
        String found = null;
        try (Stream<Path> files = Files.walk(classes);
                URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            for (Path file : files.filter(Files::isRegularFile).sorted().collect(Collectors.toList())) {
                String name = classes.relativize(file).toString().replaceAll("\\.class$", "").replace(File.separatorChar, '.');
                boolean hasMain = Stream.of(loader.loadClass(name).getDeclaredMethods()).anyMatch(method -> method.getName().equals("main"));
                if (hasMain && (found == null || ("." + name + ".java").endsWith("." + fileName))) found = name;
            }
        } catch (ClassNotFoundException | LinkageError error) {
            throw new IOException(error);
        }
        if (found == null) throw new IOException(say("no class has main(String[])", "main(String[])이 있는 클래스가 없습니다"));
        return found;
    }

    /** Runs the inputs of each reply, until a reply has the report. */
    static String answerUntilReport(String reply) throws Exception {
        while (!values(reply, "stage").contains("done")) {
            StringJoiner runs = new StringJoiner(",");
            for (Matcher offers = Pattern.compile("\\{\"id\":[^}]*}").matcher(reply); offers.find(); ) {
                String offer = offers.group();
                String id = values(offer, "id").get(0);
                String input = values(offer, "input").get(0);
                Run run = offer.contains("\"shortcut\":true") ? hostRun(id, input) : null;
                if (run == null) run = runAlone(input, Double.parseDouble(values(offer, "stop_after_seconds").get(0)));
                boolean isLate = run.seconds > Double.parseDouble(values(offer, "time_limit_seconds").get(0));
                String ending = run.ending == null ? "\"exit_code\":" + (run.exitCode & 0xFFFFFFFFL) : "\"ending\":" + quote(run.ending);
                runs.add("{\"id\":" + quote(id) + "," + ending + ",\"seconds\":" + run.seconds + ",\"memory_mib\":" + run.memoryMib
                        + ",\"slowness\":" + (isLate ? slowness() : null) + ",\"by_shortcut\":" + run.isByHost + ",\"output\":"
                        + quote(run.output) + ",\"stderr\":" + quote(run.stderr) + ",\"findings\":" + findings + "}");
                // After such a run, the server may drop the other inputs.
                if (run.ending != null || isLate) break;
            }
            reply = post("{\"state\":" + quote(values(reply, "state").get(0)) + ",\"runs\":[" + runs + "]}");
        }
        return reply;
    }

    static boolean isJava8() {
        return System.getProperty("java.specification.version").startsWith("1.");
    }

    /**
     * How many times as long as on a judge's machine a run takes here. The quickest try has had a core to itself, and so
     * fits CPU time. Java 8 has only the wall clock, for which the mean fits. The first tries only warm the JVM up.
     */
    static double slowness() {
        final double nanosOnAJudge = 1_250_000;
        int[] cells = new int[1 << 16];
        DoubleSummaryStatistics tries = new DoubleSummaryStatistics();
        for (int number = -10; number < 30; number++) {
            long start = System.nanoTime();
            for (int step = 0; step < 1_000_000; step++) cells[step * 40503 & 0xFFFF] += step;
            if (number >= 0) tries.accept((System.nanoTime() - start) / nanosOnAJudge);
        }
        return Math.max(1, isJava8() ? tries.getAverage() : tries.getMin());
    }

    static ProcessBuilder java(String... arguments) {
        List<String> command = new ArrayList<>(Arrays.asList(Paths.get(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xss" + STACK_MB + "m", "-XX:+UseSerialGC", "-XX:MaxJavaStackTraceDepth=100", "-DONLINE_JUDGE=true",
                "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"));
        command.addAll(Arrays.asList(arguments));
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    /** Runs the program in a JVM of its own, as a judge does, and stops it after this much CPU time. */
    static Run runAlone(String input, double maxSeconds) throws Exception {
        File stdin = Files.write(folder.resolve("stdin"), input.getBytes(UTF_8)).toFile();
        File stdout = folder.resolve("stdout").toFile();
        File stderr = folder.resolve("stderr").toFile();
        int heap = Math.min(1920, MEASURES_MEMORY ? Integer.MAX_VALUE : MEMORY_MB);
        Run run = new Run();
        stopChild();
        long start = System.nanoTime();
        child = java("-Xms" + Math.min(384, heap) + "m", "-Xmx" + heap + "m", "-cp", "classes", mainClass)
                .redirectInput(stdin).redirectOutput(stdout).redirectError(stderr).start();
        while (run.ending == null && !child.waitFor(5, TimeUnit.MILLISECONDS) && stdout.length() <= Host.MAX_OUTPUT) {
            double wallSeconds = (System.nanoTime() - start) / 1e9;
            if (isJava8()) run.seconds = wallSeconds;
            else measureChild(run);
            // A busy machine gives a program little of a core, but not as little as a sleeping one takes.
            boolean isAsleep = wallSeconds > 3 * maxSeconds + 1 && run.seconds < wallSeconds / 20;
            if (run.seconds > maxSeconds) run.ending = "wall-timeout";
            else if (isAsleep) run.ending = "stalled";
        }
        if (stdout.length() > Host.MAX_OUTPUT) run.ending = "flooded";
        if (run.ending == null) run.exitCode = child.exitValue();
        stopChild();
        run.output = endOf(stdout, Host.OUTPUT_KEPT);
        run.stderr = endOf(stderr, Host.STDERR_KEPT);
        return run;
    }

    /** Notes the running JVM's CPU time and peak memory. Reflection lets this file compile on Java 8. */
    static void measureChild(Run run) throws ReflectiveOperationException {
        Method info = Process.class.getMethod("info");
        Optional<?> cpu = (Optional<?>) info.getReturnType().getMethod("totalCpuDuration").invoke(info.invoke(child));
        cpu.ifPresent(time -> run.seconds = ((java.time.Duration) time).toNanos() / 1e9);
        if (!MEASURES_MEMORY) return;
        try {
            byte[] status = Files.readAllBytes(Paths.get("/proc/" + Process.class.getMethod("pid").invoke(child) + "/status"));
            String kib = firstGroup("VmHWM:\\s*(\\d+)", new String(status, UTF_8), null);
            if (kib != null) run.memoryMib = Double.parseDouble(kib) / 1024;
        } catch (IOException hasJustEnded) {
            // The last measurement stays.
        }
    }

    static String endOf(File file, int length) throws IOException {
        try (RandomAccessFile opened = new RandomAccessFile(file, "r")) {
            byte[] end = new byte[(int) Math.min(length, opened.length())];
            opened.seek(opened.length() - end.length);
            opened.readFully(end);
            return new String(end, UTF_8);
        }
    }

    /** The run of an input in the shared JVM. It is null if that JVM has given up on the program. */
    static Run hostRun(String id, String input) throws Exception {
        if (usesHost && !hostRuns.containsKey(id)) {
            hostRuns.put(id, runInHost(input));
            usesHost = hostRuns.get(id) != null;
        }
        return hostRuns.get(id);
    }

    static Run runInHost(String input) throws Exception {
        if (host == null) {
            host = java("-XX:TieredStopAtLevel=1", "-Xmx64m", "-cp", "host", Host.class.getName(), "classes", mainClass)
                    .redirectError(folder.resolve("host-stderr").toFile()).start();
            hostReplies = new BufferedReader(new InputStreamReader(host.getInputStream(), UTF_8));
            // The JVM may print notices of its own first.
            for (String line = ""; line != null && !line.equals(Host.READY); ) line = hostReplies.readLine();
        }
        try {
            host.getOutputStream().write((Host.encode(input.getBytes(UTF_8)) + "\n").getBytes(UTF_8));
            host.getOutputStream().flush();
            FutureTask<String> reply = new FutureTask<>(hostReplies::readLine);
            new Thread(reply).start();
            String[] fields = Objects.toString(reply.get(HOST_MILLISECONDS, TimeUnit.MILLISECONDS), "").split(" ", -1);
            Run run = new Run();
            run.isByHost = true;
            run.exitCode = Integer.parseInt(fields[0]);
            run.seconds = Double.parseDouble(fields[1]);
            run.output = new String(Base64.getDecoder().decode(fields[3]), UTF_8);
            run.stderr = new String(Base64.getDecoder().decode(fields[4]), UTF_8);
            return run;
        } catch (TimeoutException | IOException | ExecutionException | RuntimeException noAnswer) {
            host.destroyForcibly().waitFor();
            return null;
        }
    }

    static boolean copyHostClass() throws IOException {
        String name = Host.class.getName().replace('.', '/') + ".class";
        try (InputStream bytes = Host.class.getClassLoader().getResourceAsStream(name)) {
            Path copy = folder.resolve("host").resolve(name);
            Files.createDirectories(copy.getParent());
            return bytes != null && Files.copy(bytes, copy) > 0;
        }
    }

    static void stopChild() throws InterruptedException {
        if (child != null) child.destroyForcibly().waitFor();
        child = null;
    }

    static void cleanUp() {
        try (Stream<Path> files = Files.walk(folder)) {
            stopChild();
            if (host != null) host.destroyForcibly().waitFor();
            files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
        } catch (IOException | InterruptedException error) {
            System.err.println("GridJudge: " + error);
        }
    }

    /** Sends one request of the test. It asks for the token if the server wants one, and waits if the server is busy. */
    static String post(String json) throws Exception {
        for (int tries = 1; ; tries++) {
            URL url = URI.create(server + PUZZLE + "/test?lang=" + say("en", "ko")).toURL();
            HttpURLConnection http = (HttpURLConnection) url.openConnection();
            http.setConnectTimeout(10_000);
            http.setReadTimeout(60_000);
            http.setDoOutput(true);
            if (token != null) http.setRequestProperty("Authorization", "Bearer " + token.trim());
            http.getOutputStream().write(json.getBytes(UTF_8));
            int status = http.getResponseCode();
            InputStream stream = status < 400 ? http.getInputStream() : http.getErrorStream();
            String body = stream == null ? "" : new BufferedReader(new InputStreamReader(stream, UTF_8)).readLine();
            if (status == 200) return body;
            if (status == 401 && token == null) {
                System.err.print(say("The server's token: ", "서버의 토큰: "));
                token = Objects.toString(new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine(), "");
            } else if (status == 503 && tries < 10) {
                Thread.sleep(1000);
            } else {
                throw new IOException("HTTP " + status + " " + values(Objects.toString(body, ""), "detail"));
            }
        }
    }

    /** Writes a text as a JSON string. */
    static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            if (c < ' ' || c == '"' || c == '\\') json.append("\\u").append(Integer.toHexString(0x10000 + c), 1, 5);
            else json.append(c);
        }
        return json.append('"').toString();
    }

    /** The strings and numbers of all fields with this name, at any depth of the server's JSON, in their order. */
    static List<String> values(String json, String name) {
        List<String> values = new ArrayList<>();
        Matcher field = Pattern.compile("\"" + name + "\":(\"|[\\d.]+)").matcher(json);
        while (field.find()) {
            boolean isString = field.group(1).equals("\"");
            StringBuilder value = new StringBuilder(isString ? "" : field.group(1));
            for (int at = field.end(); isString && json.charAt(at) != '"'; at++) {
                char c = json.charAt(at);
                if (c != '\\') value.append(c);
                else if (json.charAt(++at) != 'u') value.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(json.charAt(at))));
                else value.append((char) Integer.parseInt(json.substring(at + 1, (at += 4) + 1), 16));
            }
            values.add(value.toString());
        }
        return values;
    }

    /**
     * The shared JVM, which runs the program on many small inputs, since starting a JVM takes far longer than they do.
     * Each run gets a new class loader, and so new static fields. `gridjudge test` and `grade` use this class too.
     *
     * <p>It reads an input from each line, and answers with a line "EXIT_CODE SECONDS MIB OUTPUT STDERR". All texts
     * are Base64. It cannot measure one run's memory, and gives that as 0. The server decides how far its runs count.
     */
    public static final class Host extends ClassLoader {
        static final String READY = "ready";
        static final int MAX_OUTPUT = 1 << 20;
        static final int MAX_STDERR = 64 << 20;
        static final int OUTPUT_KEPT = 4096;
        static final int STDERR_KEPT = 12_000;

        static Path classes;
        static ByteArrayOutputStream stdout;
        static ByteArrayOutputStream stderr;
        static volatile long start;
        static volatile int exitCode;
        /** The answer for the current run. It is set as soon as the program calls System.exit. */
        static volatile String answer;

        Host() {
            super(ClassLoader.getSystemClassLoader().getParent());
        }

        public static void main(String[] args) throws Exception {
            classes = Paths.get(args[0]);
            BufferedReader inputs = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
            PrintStream answers = System.out;
            answers.println(READY);
            for (String line; (line = inputs.readLine()) != null; ) {
                System.setIn(new ByteArrayInputStream(Base64.getDecoder().decode(line)));
                System.setOut(new PrintStream(stdout = new ByteArrayOutputStream(), true, "UTF-8"));
                System.setErr(new PrintStream(stderr = new ByteArrayOutputStream(), true, "UTF-8"));
                exitCode = 0;
                answer = null;
                start = System.nanoTime();
                new Thread(() -> callMain(args[1]), "main").start();
                for (Thread thread; (thread = runningThread()) != null; ) waitFor(thread);
                finish(exitCode);
                answers.println(answer);
            }
            Runtime.getRuntime().halt(0);
        }

        static void callMain(String name) {
            try {
                Method main = new Host().loadClass(name).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
                if (thrown.getCause() instanceof OutOfMemoryError) giveUp();
                System.err.print("Exception in thread \"main\" ");
                thrown.getCause().printStackTrace();
                exitCode = 1;
            } catch (ReflectiveOperationException | RuntimeException | Error unusual) {
                if (answer == null) giveUp();
            }
        }

        /** One of the program's threads that would keep a JVM alive, or null if none is left. */
        static Thread runningThread() {
            Thread[] threads = new Thread[Thread.activeCount() + 16];
            return Arrays.stream(threads, 0, Thread.enumerate(threads))
                    .filter(thread -> thread != Thread.currentThread() && !thread.isDaemon())
                    .findAny()
                    .orElse(null);
        }

        static void waitFor(Thread thread) throws InterruptedException {
            int waitsAfterExit = 0;
            while (thread.isAlive()) {
                thread.join(50);
                if (stdout.size() > MAX_OUTPUT || stderr.size() > MAX_STDERR) giveUp();
                boolean outlivesExit = answer != null && thread.isAlive() && ++waitsAfterExit > 10;
                if (outlivesExit) giveUp();
            }
        }

        /** Ends this JVM with no answer, so that the input is run in a JVM of its own. */
        static void giveUp() {
            Runtime.getRuntime().halt(1);
        }

        static synchronized void finish(int code) {
            double seconds = (System.nanoTime() - start) / 1e9;
            if (answer == null) answer = code + " " + seconds + " 0 " + encodeEnd(stdout, OUTPUT_KEPT) + " " + encodeEnd(stderr, STDERR_KEPT);
        }

        /** The program calls this in place of System.exit. */
        public static void exit(int code) {
            finish(code & 0xFF);
            throw new Error("exit");
        }

        static String encodeEnd(ByteArrayOutputStream stream, int length) {
            byte[] all = stream.toByteArray();
            return encode(Arrays.copyOfRange(all, Math.max(0, all.length - length), all.length));
        }

        static String encode(byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(Host.class.getName())) return Host.class;
            try {
                byte[] bytes = withOwnExit(Files.readAllBytes(classes.resolve(name.replace('.', '/') + ".class")));
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException missing) {
                throw new ClassNotFoundException(name, missing);
            }
        }

        /**
         * Makes a class file call Host.exit where it calls System.exit. It adds this class to the file's table of
         * constants, and points the method's entry at it. Section 4.4 of the JVM specification describes that table.
         */
        static byte[] withOwnExit(byte[] file) throws IOException {
            final int textTag = 1, longTag = 5, doubleTag = 6, classTag = 7, methodTag = 10, countOffset = 8;
            final int[] lengthsByTag = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
            ByteBuffer bytes = ByteBuffer.wrap(file);
            int count = bytes.getChar(countOffset);
            int[] starts = new int[count];
            int end = countOffset + 2;
            for (int index = 1; index < count; index++) {
                int tag = file[end];
                starts[index] = end + 1;
                end += 1 + (tag == textTag ? 2 + bytes.getChar(end + 1) : lengthsByTag[tag]);
                if (tag == longTag || tag == doubleTag) index++;
            }
            // An entry for a class, and one for a name and a type, both start with the index of a text.
            java.util.function.IntFunction<String> nameOf = index -> {
                int text = starts[bytes.getChar(starts[index])];
                return new String(file, text + 2, bytes.getChar(text), StandardCharsets.UTF_8);
            };
            for (int start : starts) {
                boolean isExit = start > 0 && file[start - 1] == methodTag
                        && nameOf.apply(bytes.getChar(start)).equals("java/lang/System")
                        && nameOf.apply(bytes.getChar(start + 2)).equals("exit");
                if (isExit) bytes.putChar(start, (char) (count + 1));
            }
            bytes.putChar(countOffset, (char) (count + 2));

            ByteArrayOutputStream changed = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(changed);
            out.write(file, 0, end);
            out.writeByte(textTag);
            out.writeUTF(Host.class.getName().replace('.', '/'));
            out.writeByte(classTag);
            out.writeShort(count);
            out.write(file, end, file.length - end);
            return changed.toByteArray();
        }
    }
}
