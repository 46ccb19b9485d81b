#include "tests/support/planted_jar.h"

#include "backends/jvm/jdk.h"
#include "backends/jvm/pinned_jars.h"
#include "backends/process/process.h"

#include <fmt/format.h>
#include <stdexcept>

namespace assay::test {
namespace {

constexpr std::string_view notesSource = R"java(package org.example.notes;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Reads a note: '#', a letter for its kind, and its body. */
public final class Notes {
    private static final int[] PALETTE = {0x000000, 0xff0000, 0x00ff00, 0x0000ff};

    private Notes() {}

    /**
     * @throws NoteFormatException if the bytes are not a note
     */
    public static int read(byte[] data) throws NoteFormatException {
        if (data.length < 3 || data[0] != '#') {
            throw new NoteFormatException("not a note");
        }
        switch (data[1]) {
            case 't':
                return body(data).length();
            case 'c':
                return colour(data[2] - '0');
            case 'l':
                return follow(data, data[2] - '0');
            case 'f':
                return attach(body(data));
            default:
                throw new NoteFormatException("unknown kind of note");
        }
    }

    private static String body(byte[] data) {
        return new String(data, 2, data.length - 2, StandardCharsets.UTF_8);
    }

    private static int colour(int index) {
        return PALETTE[index];
    }

    private static int follow(byte[] data, int link) {
        if (link < 0 || link >= data.length - 2) {
            return 0;
        }
        return 1 + follow(data, data[2 + link] - '0');
    }

    private static int attach(String name) throws NoteFormatException {
        try (InputStream file = Files.newInputStream(Path.of("./" + name))) {
            return file.available();
        } catch (IOException | InvalidPathException missing) {
            throw new NoteFormatException("no such attachment");
        }
    }
}
)java";

constexpr std::string_view noteFormatExceptionSource = R"java(package org.example.notes;

public class NoteFormatException extends Exception {
    private static final long serialVersionUID = 1L;

    public NoteFormatException(String message) {
        super(message);
    }
}
)java";

constexpr std::string_view noteReaderSource = R"java(package org.example.notes;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Reads titles, each of which follows its length. */
public final class NoteReader implements AutoCloseable {
    private static final int LONGEST = 32;

    private final InputStream in;
    private final byte[] title = new byte[LONGEST];

    public NoteReader(InputStream in) {
        this.in = in;
    }

    /** The next title, or null at the end. */
    public String next() throws IOException, NoteFormatException {
        int length = in.read();
        if (length < 0) {
            return null;
        }
        if (length > LONGEST) {
            throw new NoteFormatException("title too long");
        }
        for (int index = 0; index < length; index++) {
            int letter = in.read();
            if (letter < 0) {
                throw new NoteFormatException("title cut short");
            }
            title[index] = (byte) letter;
        }
        return new String(title, 0, length, StandardCharsets.UTF_8);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
)java";

constexpr std::string_view notesFuzzerSource = R"java(import org.example.notes.Notes;

public final class NotesFuzzer {
    public static void fuzzerTestOneInput(byte[] data) throws Exception {
        Notes.read(data);
    }
}
)java";

void runJdkTool(const Path& tool, std::vector<std::string> arguments)
{
    arguments.insert(arguments.begin(), {tool, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"});
    const RunResult result = runProcess({.arguments = std::move(arguments)}, {});
    if (!result.succeeded())
        throw std::runtime_error(result.errors);
}

} // namespace

bool hasJava()
{
    static const bool found = [] {
        try {
            findJdk();
            return std::ranges::all_of(allJars(),
                                       [](Jar jar) { return lookForJar(jar).has_value(); });
        } catch (const Error&) {
            return false;
        }
    }();
    return found;
}

Path buildJar(const Path& folder, const std::string& name,
              const std::map<std::string, std::string>& sources, const std::vector<Path>& classPath)
{
    std::vector<std::string> arguments{"-g",        "-parameters", "-proc:none",
                                       "--release", "17",          "-encoding",
                                       "UTF-8",     "-d",          folder / "classes"};
    const std::vector<std::string> entries(classPath.begin(), classPath.end());
    if (!entries.empty())
        arguments.insert(arguments.end(), {"-cp", fmt::format("{}", fmt::join(entries, ":"))});
    for (const auto& [file, text] : sources) {
        const Path source = folder / "src" / file;
        makeFolder(source.parent_path());
        writeFile(source, text);
        arguments.push_back(source);
    }
    const Path javac = findJdk().javac;
    runJdkTool(javac, std::move(arguments));
    Path jar = folder / (name + ".jar");
    runJdkTool(std::filesystem::canonical(javac).replace_filename("jar"),
               {"cf", jar, "-C", folder / "classes", "."});
    return jar;
}

const PlantedJar& PlantedJar::get()
{
    static const PlantedJar planted;
    return planted;
}

PlantedJar::PlantedJar()
    : m_jar(buildJar(
          m_folder.path(), "notes",
          {{"org/example/notes/Notes.java", std::string(notesSource)},
           {"org/example/notes/NoteFormatException.java", std::string(noteFormatExceptionSource)},
           {"org/example/notes/NoteReader.java", std::string(noteReaderSource)}}))
{
    writeFile(harnessFile(), notesFuzzerSource);
}

Target PlantedJar::target() const
{
    return {.name = "notes", .language = Language::Jvm, .sources = {m_jar}};
}

} // namespace assay::test
