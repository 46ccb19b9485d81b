#include "tests/support/shelf_library.h"

#include "tests/support/planted_jar.h"

namespace assay::test {
namespace {

constexpr std::string_view glueSource = R"java(package org.example.glue;

public abstract class Glue<B extends Glue<B>> {
    @SuppressWarnings("unchecked")
    public B named(String name) { return (B) this; }

    public static int stick(byte[] data) { return data.length; }
}
)java";

constexpr std::string_view shelfSource = R"java(package org.example.shelf;

import java.io.*;
import java.util.*;
import org.example.glue.Glue;

public class Shelf extends Furniture {
    public static final int LIMIT = 12;
    public static final String MAGIC = "SHELF\t1";
    public static final Shelf EMPTY = new Shelf();

    public enum Order { BY_TITLE, BY_SIZE }
    public interface Source { Book next() throws IOException; }
    public @interface Nullable {}
    public @interface NotNull {}

    public static class Book {}
    public static class Torn extends RuntimeException {}
    public static class Refused extends Exception {}
    public class Label { public Label(String text) {} }

    public static class Builder extends Glue<Builder> {
        public Builder order(Order order) { return this; }
        public Shelf build() { return new Shelf(); }
    }

    public static class Scanner implements Source, Closeable {
        private final InputStream in;
        public Scanner(InputStream in) { this.in = Objects.requireNonNull(in); }
        public Book next() throws IOException { return in.read() == 0x7f ? null : new Book(); }
        public int read(byte[] into, int from, int most) throws IOException {
            return in.read(into, from, most);
        }
        public InputStream stream() { return in; }
        public void close() {}
    }

    private String note;

    public static Scanner open(InputStream in) { return new Scanner(in); }
    public static Shelf parse(byte[] data) throws Refused { return parse(new String(data)); }

    /**
     * Reads a {@code Shelf}. One book a line.
     *
     * @param text the books
     * @throws NumberFormatException if a size is no number
     * @throws NullPointerException if text is null
     */
    public static Shelf parse(String text) {
        check(text);
        return new Shelf();
    }

    public static void tryParse(String text) {
        try {
            check(text);
        } catch (Torn ignored) {
        }
    }

    private static void check(String text) {
        if (text.startsWith("%torn"))
            throw new Torn();
        if (text.isEmpty())
            throw new IllegalArgumentException();
    }

    public static void load(String where) throws IOException { new FileReader(where).close(); }
    public static boolean has(String fileName) { return new File("shelves", fileName).exists(); }
    public static int drain(Source source) throws IOException { return source.next().hashCode(); }
    public static int glued(byte[] data) { return Glue.stick(data); }
    public static int gluedInTurn(byte[] data) { return glued(data); }
    public static void run(String command) { quit(); }
    private static void quit() { System.exit(2); }
    public static native int weigh(byte[] data);
    static void loadScales() { System.loadLibrary("scales"); }

    public <T extends Book> List<T> sorted(Map<String, T> books, Order... orders) { return null; }
    public void annotate(@Nullable String first, @NotNull String second, String third) {
        if (third != null)
            note = third.trim();
    }
    public String note() { return note; }
    @Deprecated public void dust() {}

    static {
        try {
            new File("WITNESS").createNewFile();
        } catch (IOException ignored) {
        }
    }
}

abstract class Furniture {
    public int measure(String unit) { return unit.length(); }
    protected void wobble() {}
}
)java";

} // namespace

const ShelfLibrary& ShelfLibrary::get()
{
    static const ShelfLibrary built;
    return built;
}

ShelfLibrary::ShelfLibrary()
{
    constexpr std::string_view placeholder = "WITNESS";
    std::string shelf(shelfSource);
    shelf.replace(shelf.find(placeholder), placeholder.size(), witness().string());
    buildJar(m_folder / "glue", "glue", {{"org/example/glue/Glue.java", std::string(glueSource)}});
    buildJar(m_folder / "shelf", "shelf",
             {{"org/example/shelf/Shelf.java", shelf},
              {"org/example/shelf/internal/Nails.java",
               "package org.example.shelf.internal; public class Nails {}"}},
             {dependency()});
}

} // namespace assay::test
