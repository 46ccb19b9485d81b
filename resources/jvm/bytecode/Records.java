package assay.bytecode;

import java.util.Collection;
import java.util.Locale;

/** An answer for Assay: one record a line, whose first field is its kind, with tabs between. */
public final class Records {
    private final StringBuilder text = new StringBuilder();

    /** A collection stands for its items, an enum for its name in lower case, null for nothing. */
    public void write(String kind, Object... fields) {
        text.append(kind);
        for (Object field : fields) add(field);
        text.append('\n');
    }

    public void append(Records other) {
        text.append(other.text);
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private void add(Object field) {
        if (field instanceof Collection<?> items) {
            items.forEach(this::add);
            return;
        }
        text.append('\t');
        if (field instanceof Boolean flag)
            text.append(flag ? 1 : 0);
        else if (field instanceof Enum<?> word)
            text.append(word.name().toLowerCase(Locale.ROOT));
        else if (field instanceof String plain)
            text.append(plain.replace("\\", "\\\\")
                            .replace("\t", "\\t")
                            .replace("\n", "\\n")
                            .replace("\r", "\\r"));
        else if (field != null)
            text.append(field);
    }
}
