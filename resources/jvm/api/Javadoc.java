package assay.api;

import com.sun.source.doctree.DocCommentTree;
import com.sun.source.doctree.DocTree;
import com.sun.source.doctree.LinkTree;
import com.sun.source.doctree.LiteralTree;
import com.sun.source.doctree.ParamTree;
import com.sun.source.doctree.TextTree;
import com.sun.source.doctree.ThrowsTree;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A method's doc comment, as plain text. */
final class Javadoc {
    private static final Pattern SPACES = Pattern.compile("\\s+");

    final String summary;
    final Map<String, String> parameters = new HashMap<>();
    final Map<String, String> exceptions = new LinkedHashMap<>(); // by the name as it is written

    /** `comment` is null for a method that has none. */
    Javadoc(DocCommentTree comment) {
        summary = comment == null ? "" : plain(comment.getFirstSentence());
        for (DocTree tag : comment == null ? List.<DocTree>of() : comment.getBlockTags()) {
            if (tag instanceof ParamTree parameter)
                parameters.put(parameter.getName().toString(), plain(parameter.getDescription()));
            else if (tag instanceof ThrowsTree thrown)
                exceptions.merge(thrown.getExceptionName().getSignature(),
                        plain(thrown.getDescription()), (one, other) -> one + " " + other);
        }
    }

    private static String plain(List<? extends DocTree> parts) {
        StringBuilder text = new StringBuilder();
        for (DocTree part : parts) {
            if (part instanceof TextTree words)
                text.append(words.getBody());
            else if (part instanceof LiteralTree literal)
                text.append(literal.getBody().getBody());
            else if (part instanceof LinkTree link)
                text.append(
                        link.getLabel().isEmpty() ? link.getReference() : plain(link.getLabel()));
        }
        return SPACES.matcher(text).replaceAll(" ").strip();
    }
}
