package assay.interpreter;

import java.io.IOException;
import java.util.List;

/** A plan as data. backends/jvm/lowering/routine.h says what each part means. */
record Routine(int localCount, int stepCount, List<Statement> body) {
    enum Operation {
        LITERAL,
        NULL,
        CLASS,
        LOCAL,
        FIELD,
        STATIC,
        METHOD,
        CONSTRUCT,
        HELPER,
        CAST,
        NARROW,
        NEW_ARRAY,
        ARRAY_OF,
        SPREAD,
        ELEMENT,
        LENGTH,
        BINARY,
        NOT
    }

    enum Act { DO, SET, IF, LOOP, TRY, CLOSING, FINALLY, BREAK, RETURN }

    record Term(Operation operation, String type, String text, String owner, String descriptor,
            int local, List<Term> operands) {
        static Term read(Request from) throws IOException {
            return new Term(Operation.valueOf(from.readText()), from.readText(), from.readText(),
                    from.readText(), from.readText(), from.readInt(), from.readList(Term::read));
        }
    }

    /** Its step is an index, or negative. Its failure is a word of the plan format, or empty. */
    record Statement(Act act, Term value, int local, int step, String failure, boolean isOptional,
            List<String> catches, List<Statement> body, List<Statement> otherwise) {
        static Statement read(Request from) throws IOException {
            return new Statement(Act.valueOf(from.readText()), Term.read(from), from.readInt(),
                    from.readInt(), from.readText(), from.readInt() != 0,
                    from.readList(Request::readText), from.readList(Statement::read),
                    from.readList(Statement::read));
        }
    }

    static Routine read(Request from) throws IOException {
        return new Routine(from.readInt(), from.readInt(), from.readList(Statement::read));
    }
}
