#include "tests/support/crate_jar.h"

#include "tests/support/planted_jar.h"

namespace assay::test {
namespace {

constexpr std::pair<std::string_view, std::string_view> crateClasses[] = {
    {"Dialect", "public enum Dialect { PLAIN, NESTED }"},
    {"Filter", "public interface Filter { boolean keeps(char letter); }"},
    {"NoSpaces", R"java(
        public class NoSpaces implements Filter {
            public boolean keeps(char letter) { return letter != ' '; }
        })java"},
    {"ManifestException", R"java(
        public class ManifestException extends RuntimeException {
            public ManifestException(String message) { super(message); }
        })java"},
    {"Manifest", R"java(
        public class Manifest {
            int depth;
            int letters;
            String first;
            Manifest() {}
            public int firstLine() { return first.length(); }
            public char letterAt(int index) { return "abc".charAt(index); }
            public String describe() {
                if (depth > 1) return "deep";
                return letters > 2 ? "long" : "short";
            }
        })java"},
    {"ManifestParser", R"java(
        public class ManifestParser {
            private final boolean strict;
            private ManifestParser(boolean strict) { this.strict = strict; }
            public static class Builder {
                private boolean strict;
                public Builder strict(boolean on) { strict = on; return this; }
                public ManifestParser build() { return new ManifestParser(strict); }
            }
            public Manifest parse(String text, Dialect dialect, Filter filter) {
                Manifest manifest = new Manifest();
                if (text.startsWith("%crate")) manifest.letters++;
                for (char letter : text.toCharArray()) {
                    if (!filter.keeps(letter)) continue;
                    if (letter == '(' && dialect == Dialect.NESTED) manifest.depth++;
                    else if (strict && letter == 'A') throw new ManifestException("no capitals here");
                    else if (strict && letter == '0') manifest.letters += 2;
                    else manifest.letters++;
                }
                return manifest;
            }
        })java"},
    {"CrateEntry", R"java(
        public class CrateEntry {
            long size;
            public CrateEntry(String name) {}
            public void setSize(long size) { this.size = size; }
        })java"},
    {"CrateOutputStream", R"java(
        public class CrateOutputStream extends OutputStream {
            private final DataOutputStream out;
            public CrateOutputStream(OutputStream out) { this.out = new DataOutputStream(out); }
            public void putEntry(CrateEntry entry) throws IOException {
                out.writeInt(0x43524154);
                out.writeLong(entry.size);
                out.writeLong(entry.size * 31 + 7);
            }
            @Override public void write(int each) throws IOException { out.write(each); }
            public void closeEntry() throws IOException { out.flush(); }
        })java"},
    {"CrateInputStream", R"java(
        public class CrateInputStream extends InputStream {
            private final DataInputStream in;
            private long left;
            public CrateInputStream(InputStream in) { this.in = new DataInputStream(in); }
            public CrateEntry getNextEntry() throws IOException {
                if (in.available() == 0) return null;
                if (in.readInt() != 0x43524154) throw new IOException("not a crate");
                left = in.readLong();
                if (in.readLong() != left * 31 + 7) throw new IOException("bad checksum");
                return new CrateEntry("entry");
            }
            @Override public int read() throws IOException { return left-- > 0 ? in.read() : -1; }
        })java"},
    {"Depot", R"java(
        public final class Depot {
            private Depot() {}
            public static int fetch(String url) throws IOException {
                return new java.net.URL(url).openStream().read();
            }
            public static Object pick(String xpath) throws javax.xml.xpath.XPathException {
                return javax.xml.xpath.XPathFactory.newInstance().newXPath().compile(xpath);
            }
            public static int weigh(String fileName) throws IOException {
                try (InputStream file = new FileInputStream(fileName)) { return file.read(); }
            }
        })java"},
};

} // namespace

const Path& crateJar()
{
    static const ScratchFolder folder;
    static const Path jar = [] {
        std::map<std::string, std::string> sources;
        for (const auto& [name, text] : crateClasses)
            sources["org/example/crates/" + std::string(name) + ".java"] =
                "package org.example.crates;\nimport java.io.*;\n" + std::string(text);
        return buildJar(folder.path(), "crates", sources);
    }();
    return jar;
}

} // namespace assay::test
