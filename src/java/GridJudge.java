// Tests your Java program against a gridjudge server, with nothing but a JDK (8 or later).
//
//     java GridJudge.java Main.java                        Java 11 and later
//     javac GridJudge.java && java GridJudge Main.java     Java 8
//
// In Eclipse, put this file beside Main.java or Solution.java, and choose Run As > Java Application.
// Options: --server URL, and --encoding MS949 for a source with Korean names that is not UTF-8.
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
    // The server fills in these three when the file is downloaded.
    static String server = "http://localhost:8080/";
    static final String PUZZLE = "21609";
    static final int STACK_MB = 16;

    static final Charset UTF_8 = StandardCharsets.UTF_8;
    static final boolean IS_KOREAN = Locale.getDefault().getLanguage().equals("ko");
    /** A longer input gets a JVM of its own, and no link. */
    static final int MAX_SMALL_INPUT = 8000;
    /** The time limit of a run that only checks something, and is not sent to the server. */
    static final double CHECK_SECONDS = 2;
    static final Pattern READS_FILE = Pattern.compile("(?m)^[ \\t]*System\\.setIn\\(new [\\w.]*FileInputStream\\(.*\\);");

    static Charset encoding = UTF_8;
    static String token = System.getenv("GRIDJUDGE_TOKEN");
    static Path folder;
    static String fileName;
    static String mainClass;
    /** What the server is told about the source with each run, as JSON. */
    static String findings = "[]";
    /** The JVM that is running: the shared one, or one that has a single input. */
    static Process child;
    static BufferedReader hostReplies;
    static boolean usesHost;

    /** What one run did. */
    static class Run {
        /** The JSON field that says why the run was cut short. It is null if the program ended by itself. */
        String ending;
        int exitCode;
        double seconds;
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
        String code = new String(Files.readAllBytes(source), encoding).replaceFirst("^\\uFEFF", "");
        // A judge has no input.txt, so a line that opens one is made to fail here too.
        Matcher readsFile = READS_FILE.matcher(code);
        if (!compile(source, readsFile.replaceAll("System.setIn(new java.io.FileInputStream(\"input.txt\"));"))) return false;
        String reply = post("{\"runner\":{\"file\":" + quote(fileName) + "}}");

        // If that stops the program, it is tested without the line, and the report says so.
        if (readsFile.find(0) && runAlone(values(reply, "input").get(0), CHECK_SECONDS).stderr.contains("FileNotFound")) {
            findings = "[{\"kind\":\"reads-file\",\"line\":" + code.substring(0, readsFile.end()).split("\n").length + "}]";
            if (!compile(source, readsFile.replaceAll("if (false) $0"))) return false;
        }

        usesHost = copyHostClass();
        String last = answerUntilReport(reply);
        if (isHostToBlame(last)) {
            usesHost = false;
            last = answerUntilReport(reply);
        }

        List<String> texts = values(last, "text");
        System.out.print(texts.get(texts.size() - 1));
        List<String> inputs = values(last, "input");
        if (!inputs.isEmpty() && inputs.get(0).length() <= MAX_SMALL_INPUT) {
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
        if (bare.indexOf('\uFFFD') >= 0) {
            System.out.println(say("If it was saved on Korean Windows, add: ", "한국어 Windows에서 저장한 파일이면 다음을 붙이세요: ") + "--encoding MS949");
        }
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
            List<String> ids = values(reply, "id");
            List<String> inputs = values(reply, "input");
            List<String> limits = values(reply, "time_limit_seconds");
            StringJoiner runs = new StringJoiner(",");
            for (int i = 0; i < ids.size(); i++) {
                double limit = Double.parseDouble(limits.get(i));
                Run run = null;
                if (usesHost && inputs.get(i).length() <= MAX_SMALL_INPUT) {
                    run = runInHost(inputs.get(i), limit);
                    usesHost = run != null;
                }
                if (run == null) run = runAlone(inputs.get(i), limit);
                String ending = run.ending == null ? "\"exit_code\":" + (run.exitCode & 0xFFFFFFFFL) : run.ending;
                runs.add("{\"id\":" + quote(ids.get(i)) + "," + ending + ",\"seconds\":" + run.seconds + ",\"output\":"
                        + quote(run.output) + ",\"stderr\":" + quote(run.stderr) + ",\"findings\":" + findings + "}");
                // After a run that had to be stopped, the server may drop the other inputs.
                if (run.ending != null) break;
            }
            reply = post("{\"state\":" + quote(values(reply, "state").get(0)) + ",\"runs\":[" + runs + "]}");
        }
        return reply;
    }

    /** Whether a report's failure does not happen in a JVM of its own, so that the shared JVM has caused it. */
    static boolean isHostToBlame(String reply) throws Exception {
        List<String> inputs = values(reply, "input");
        if (inputs.isEmpty() || inputs.get(0).length() > MAX_SMALL_INPUT) return false;
        Run alone = runAlone(inputs.get(0), CHECK_SECONDS);
        if (alone.ending != null || alone.exitCode != 0) return false;
        if (!values(reply, "verdict").get(0).equals("WA")) return true;
        // The report has only the end of a long output.
        String reported = values(reply, "output").get(0).trim();
        return reported.isEmpty() ? !alone.output.trim().isEmpty() : !alone.output.trim().endsWith(reported);
    }

    static ProcessBuilder java(String... arguments) {
        List<String> command = new ArrayList<>(Arrays.asList(Paths.get(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xss" + STACK_MB + "m", "-Xmx1g", "-XX:+UseSerialGC", "-XX:MaxJavaStackTraceDepth=100", "-DONLINE_JUDGE=true",
                "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"));
        command.addAll(Arrays.asList(arguments));
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    /** Runs the program in a JVM of its own, as a judge does. */
    static Run runAlone(String input, double limit) throws Exception {
        File stdin = Files.write(folder.resolve("stdin"), input.getBytes(UTF_8)).toFile();
        File stdout = folder.resolve("stdout").toFile();
        File stderr = folder.resolve("stderr").toFile();
        Run run = new Run();
        long start = System.nanoTime();
        stopChild();
        child = java("-cp", "classes", mainClass).redirectInput(stdin).redirectOutput(stdout).redirectError(stderr).start();
        boolean hasEnded = false;
        while (!hasEnded && run.ending == null) {
            hasEnded = child.waitFor(20, TimeUnit.MILLISECONDS);
            run.seconds = (System.nanoTime() - start) / 1e9;
            if (stdout.length() > Host.MAX_OUTPUT) run.ending = "\"ending\":\"flooded\"";
            else if (!hasEnded && run.seconds > limit) run.ending = "\"ending\":\"wall-timeout\"";
        }
        if (hasEnded) run.exitCode = child.exitValue();
        stopChild();
        run.output = endOf(stdout, Host.OUTPUT_KEPT);
        run.stderr = endOf(stderr, Host.STDERR_KEPT);
        if (run.stderr.contains("java.lang.OutOfMemoryError")) run.ending = "\"verdict\":\"MLE\"";
        return run;
    }

    static String endOf(File file, int length) throws IOException {
        try (RandomAccessFile opened = new RandomAccessFile(file, "r")) {
            byte[] end = new byte[(int) Math.min(length, opened.length())];
            opened.seek(opened.length() - end.length);
            opened.readFully(end);
            return new String(end, UTF_8);
        }
    }

    /** Runs the program in the shared JVM. It returns null if that JVM has given up on the program. */
    static Run runInHost(String input, double limit) throws Exception {
        if (child == null) {
            child = java("-XX:TieredStopAtLevel=1", "-cp", "host", Host.class.getName(), "classes", mainClass)
                    .redirectError(folder.resolve("stderr").toFile()).start();
            hostReplies = new BufferedReader(new InputStreamReader(child.getInputStream(), UTF_8));
            // The JVM may print notices of its own first.
            for (String line = ""; line != null && !line.equals(Host.READY); ) line = hostReplies.readLine();
        }
        Run run = new Run();
        long start = System.nanoTime();
        try {
            child.getOutputStream().write((Host.encode(input.getBytes(UTF_8)) + "\n").getBytes(UTF_8));
            child.getOutputStream().flush();
            FutureTask<String> reply = new FutureTask<>(hostReplies::readLine);
            new Thread(reply).start();
            String[] fields = Objects.toString(reply.get((long) (1000 * limit), TimeUnit.MILLISECONDS), "").split(" ", -1);
            if (fields.length != 3) return null;
            run.exitCode = Integer.parseInt(fields[0]);
            run.output = new String(Base64.getDecoder().decode(fields[1]), UTF_8);
            run.stderr = new String(Base64.getDecoder().decode(fields[2]), UTF_8);
        } catch (TimeoutException timeout) {
            run.ending = "\"ending\":\"wall-timeout\"";
            stopChild();
        } catch (IOException | ExecutionException died) {
            return null;
        }
        run.seconds = (System.nanoTime() - start) / 1e9;
        return run;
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
     * <p>It reads an input from each line, and answers with a line "EXIT_CODE OUTPUT STDERR". All texts are Base64.
     */
    public static final class Host extends ClassLoader {
        static final String READY = "ready";
        static final int MAX_OUTPUT = 1 << 20;
        static final int MAX_STDERR = 64 << 20;
        /** A class that names one of these goes around System.in or System.out, or prints as its JVM ends. */
        static final Pattern NEEDS_OWN_JVM = Pattern.compile("FileDescriptor|/dev/std|addShutdownHook");
        static final int OUTPUT_KEPT = 4096;
        static final int STDERR_KEPT = 12_000;

        static Path classes;
        static ByteArrayOutputStream stdout;
        static ByteArrayOutputStream stderr;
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
            if (answer == null) answer = code + " " + encodeEnd(stdout, OUTPUT_KEPT) + " " + encodeEnd(stderr, STDERR_KEPT);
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
                if (NEEDS_OWN_JVM.matcher(new String(bytes, StandardCharsets.ISO_8859_1)).find()) giveUp();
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
