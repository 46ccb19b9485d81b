// The interpreter and the emitted harness must make the same calls with the same arguments.
#include "tests/support/staged_library.h"

#include <doctest/doctest.h>
#include <random>

namespace assay::test {
namespace {

using namespace value;

constexpr const char* cHeader = R"(#include <setjmp.h>
typedef struct doc doc;
typedef struct { int first; double second; } pair;
typedef struct { short level; unsigned bits : 3; float ratio; char *next; pair inner; } stream;
enum { RED = 1, GREEN = 20, BLUE = 300 };
#define GREETING "hello"
#define HALF 0.5
typedef size_t (*reader)(void *context, void *buffer, size_t capacity);
typedef void *(*allocator)(void *context, unsigned count, unsigned size);
typedef void (*releaser)(void *context, void *memory);
typedef void (*complainer)(const char *message);
void note(long long number);
void note_small(signed char number, _Bool truth, float real);
void note_text(const char *text);
void note_range(const char *start, const char *end);
void note_many(const char *format, ...);
void scribble(char *bytes, size_t count);
doc *doc_parse(const char *bytes, size_t count);
int doc_open(const char *text, doc **opened);
int doc_adopt(doc *child, int fails);
void doc_use(const doc *used);
void doc_free(doc *freed);
int add_to(int step, int *sum);
void advance(const unsigned char **cursor, size_t *left);
pair pair_up(int first);
void pair_show(pair whole, const pair *pointed);
void stream_show(stream *shown, short *level);
void read_path(const char *path);
void read_stream(FILE *file, int closes);
void read_descriptor(int file);
void pull(reader read, size_t count);
void borrow(allocator allocate, releaser release);
void fail_if(int fails, complainer complain);
jmp_buf *landing(void);
void jump_if(int jumps);
static inline int twice(int number) { return 2 * number; }
)";

constexpr const char* cSource = R"(#include <stdarg.h>
void note(long long number) { SAY("%lld\n", number); }
void note_small(signed char number, _Bool truth, float real) { SAY("%d %d %g\n", number, truth, real); }
void note_text(const char *text) { SAY("'%s'\n", text); }
void note_range(const char *start, const char *end) { for (; start < end; start++) SAY("%02x", *start & 255); SAY("\n"); }
void note_many(const char *format, ...) { va_list rest; va_start(rest, format); char line[99];
  vsnprintf(line, sizeof line, format, rest); va_end(rest); note_text(line); }
void scribble(char *bytes, size_t count) { note_range(bytes, bytes + count); memset(bytes, '#', count); }
doc *doc_parse(const char *bytes, size_t count) { return count > 0 && *bytes & 1 ? NULL : malloc(1); }
int doc_open(const char *text, doc **opened) { *opened = *text & 2 ? (doc *)8 : malloc(1); return *text & 2 ? -1 : 0; }
int doc_adopt(doc *child, int fails) { if (!fails) free(child); return fails; }
void doc_use(const doc *used) { SAY("use %d\n", used != NULL); }
void doc_free(doc *freed) { SAY("free\n"); free(freed); }
int add_to(int step, int *sum) { *sum += step + 1; return step - 2; }
void advance(const unsigned char **cursor, size_t *left) { if (*left) { note(*(*cursor)++); --*left; } }
pair pair_up(int first) { return (pair){first, first / 4.0}; }
void pair_show(pair whole, const pair *pointed) { SAY("%d %g %d\n", whole.first, whole.second, pointed->first); }
void stream_show(stream *s, short *level) { SAY("%d %d %g %s %d %d\n", s->level, s->bits, s->ratio, s->next, s->inner.first, level == &s->level); }
void read_stream(FILE *file, int closes) { note(getc(file)); if (closes) fclose(file); }
void read_path(const char *path) { read_stream(fopen(path, "rb"), 1); }
void read_descriptor(int file) { char first = 0; note(read(file, &first, 1)); note(first); }
void pull(reader read, size_t count) { char bytes[8] = "-------"; note(read(NULL, bytes, count)); note_range(bytes, bytes + 8); }
void borrow(allocator allocate, releaser release) { char *memory = allocate(NULL, 3, 4); memory[11] = 0; release(NULL, memory); note(12); }
void fail_if(int fails, complainer complain) { if (fails) complain("bad"); note(fails); }
jmp_buf *landing(void) { static jmp_buf buffer; return &buffer; }
void jump_if(int jumps) { if (jumps) longjmp(*landing(), 1); }
)";

constexpr const char* cxxHeader = R"(#include <memory>
#include <stdexcept>
#include <string>
namespace lib {
enum class Mode { Plain = 1, Fancy = 7 };
struct Refused : std::runtime_error { Refused() : std::runtime_error("no") {} };
class Padding { public: virtual ~Padding() {} long room = 1; };
class Named { public: virtual ~Named() {} int id() const; protected: int m_id = 0; };
class Node : public Padding, public Named {
public:
  explicit Node(int id, Mode mode = Mode::Fancy);
  Node(const Node& other);
  ~Node();
  Node next() const;
  Node& self();
  void set(int number);
  void set(double number);
  void set(const std::string& text);
  std::string name() const;
  void check(int number) const;
};
void show(const Named& named);
void take(Node node, int& written);
}
)";

constexpr const char* cxxSource = R"(namespace lib {
int Named::id() const { SAY("id %d\n", m_id); return m_id; }
Node::Node(int id, Mode mode) { m_id = id; SAY("make %d %d\n", id, (int)mode); }
Node::Node(const Node& other) { m_id = other.m_id; SAY("copy\n"); }
Node::~Node() { SAY("end %d\n", m_id); }
Node Node::next() const { return Node(m_id + 1); }
Node& Node::self() { return *this; }
void Node::set(int number) { SAY("int %d\n", number); }
void Node::set(double number) { SAY("double %g\n", number); }
void Node::set(const std::string& text) { SAY("text %s\n", text.c_str()); }
std::string Node::name() const { return std::string(m_id % 40, 'n'); }
void Node::check(int number) const { if (number % 2) throw Refused(); }
void show(const Named& named) { named.id(); }
void take(Node node, int& written) { written = node.id() + 1; }
}
)";

const StagedLibrary& cLibrary()
{
    static const StagedLibrary staged(cHeader, cSource);
    return staged;
}

std::vector<std::string> someInputs()
{
    std::mt19937 random(1);
    std::vector<std::string> inputs{""};
    for (std::size_t size = 1; size < 48; size += 2) {
        std::string& input = inputs.emplace_back(size, ' ');
        std::ranges::generate(input, [&] { return static_cast<char>(random()); });
    }
    return inputs;
}

// A run that is checked for leaks may be repeated, and would be logged twice.
void checkParity(const StagedLibrary& library, Plan plan)
{
    const std::vector<std::string> inputs = someInputs();
    const std::unique_ptr<Stage> stage = library.prepare({&plan, 1});
    for (const Mishap& mishap : tryOne(*stage, candidateFor(plan, inputs.size()), inputs).mishaps)
        FAIL(mishap.step, ": ", mishap.report.text);
    library.takeLog();

    plan.knobs.detectLeaks = false;
    tryOne(*stage, candidateFor(plan, inputs.size()), inputs);
    const std::string interpreted = library.takeLog();
    REQUIRE(library.emitAndReplay(plan, inputs).times.size() == inputs.size());
    CHECK(interpreted.size() > inputs.size());
    CHECK(interpreted == library.takeLog());
}

CallBuilder c(const std::string& key, const std::vector<Value>& values, std::string id = {})
{
    static int count = 0;
    return cLibrary().call(id.empty() ? "call" + std::to_string(++count) : std::move(id), key,
                           values);
}

Step note(Value value)
{
    return c("note", {std::move(value)});
}

Step noteBytes(const std::string& slice)
{
    return c("note_range", {Input{slice}, EndOf{slice}});
}

Slice drawn(std::string id, SliceKind kind, SliceOrigin origin, std::uint32_t salt)
{
    return {.id = std::move(id), .kind = kind, .origin = origin, .salt = salt};
}

Plan cPlan()
{
    Plan plan = cLibrary().plan();
    plan.slices = {drawn("all", SliceKind::Bytes, SliceOrigin::Whole, 0),
                   drawn("text", SliceKind::CString, SliceOrigin::Whole, 0),
                   drawn("pick", SliceKind::U8, SliceOrigin::Hash, 1),
                   drawn("each", SliceKind::U16, SliceOrigin::Turn, 2)};
    return plan;
}

Stub stubFor(std::string id, CallbackUse use, const std::string& function, std::size_t parameter)
{
    const Type& type = cLibrary().function(function).parameters.at(parameter).type;
    return {std::move(id), use, *cLibrary().api().callback(type)};
}

// Loops, optional steps, attempts and exits, nested at random.
Sequence randomSteps(std::mt19937& random, int depth, bool inLoop, int& count)
{
    Sequence steps;
    for (int index = 0; index < 3; ++index) {
        const std::string id = "step" + std::to_string(++count);
        const auto salt = static_cast<std::uint32_t>(random());
        const auto kind = depth == 0 ? 3 + random() % 3 : random() % 4;
        const auto inner = [&](bool loops) { return randomSteps(random, depth - 1, loops, count); };
        if (kind == 0) {
            steps.push_back(loop(id, 2, inner(true)));
        } else if (kind == 1) {
            steps.push_back(when(id, condition::Sometimes{2, salt}, inner(inLoop)));
        } else if (kind == 2) {
            steps.push_back({id, Attempt{inner(inLoop)}});
            steps.push_back(note(ResultOf{id}));
        } else if (kind == 3) {
            steps.push_back(note(Input{"each"}));
        } else if (kind == 4) {
            steps.push_back(
                when(id, condition::Sometimes{9, salt},
                     {leave(id + "_exit", inLoop ? ExitScope::Loop : ExitScope::Harness)}));
        } else {
            steps.push_back(c("pull", {Callback{"strict"}, Number{"2"}}));
        }
    }
    return steps;
}

Stub supplier(std::string id)
{
    Stub stub = stubFor(std::move(id), CallbackUse::Supply, "pull", 0);
    const std::vector<Parameter>& parameters = stub.signature.parameters;
    stub.signature.contract = {{{claim::Capacity{parameters[1].name, parameters[2].name}}}};
    stub.source = "all";
    return stub;
}

} // namespace

TEST_CASE("slices, draws and constants are the same")
{
    Plan plan = cPlan();
    plan.slices.insert(
        plan.slices.end(),
        {{.id = "head", .maxLength = 3},
         {.id = "front", .kind = SliceKind::U16},
         {.id = "rest", .remainder = true},
         drawn("old", SliceKind::U64, SliceOrigin::Hash, 0),
         drawn("older", SliceKind::U32, SliceOrigin::Hash, 0),
         drawn("window", SliceKind::CString, SliceOrigin::Window, 3),
         {.id = "few",
          .kind = SliceKind::U8,
          .origin = SliceOrigin::Hash,
          .salt = 4,
          .sparse = true},
         {.id = "sample", .origin = SliceOrigin::Sample, .salt = 5, .samples = {"a", "", "bcd"}}});
    plan.body = {noteBytes("head"),
                 noteBytes("all"),
                 noteBytes("window"),
                 noteBytes("sample"),
                 c("scribble", {Input{"rest"}, LengthOf{"rest"}}),
                 noteBytes("rest"),
                 note(Input{"front"}),
                 note(Input{"old"}),
                 note(Input{"older"}),
                 note(Flags{"few", {"RED", "GREEN", "0", "BLUE"}}),
                 note(OneOf{"pick", {"RED | BLUE", "-4", "0x10", "GREEN * 2"}}),
                 note(Bounded{"front", -5, 9}),
                 note(Constant{"(int)sizeof(stream)"}),
                 c("note_small", {Input{"front"}, Input{"few"}, Constant{"HALF"}}),
                 c("note_small", {Number{"2.5"}, Number{"256"}, Bounded{"pick", -2, 2}}),
                 c("note_text", {Constant{"GREETING"}}),
                 c("scribble", {Text{"word"}, Number{"4"}}),
                 c("twice", {Input{"pick"}}, "twice"),
                 note(ResultOf{"twice"})};
    Step many = c("note_many", {Text{"%d %g %.3s"}});
    many.call()->arguments.insert(
        many.call()->arguments.end(),
        {{"a", Input{"pick"}}, {"b", Number{"1.5"}}, {"c", Input{"text"}}});
    plan.body.push_back(many);
    checkParity(cLibrary(), plan);
}

TEST_CASE("resources, fields and handovers are the same")
{
    Plan plan = cPlan();
    plan.functions.at("doc_open").contract = {{{claim::FailsWith{Failure::Negative}}}};
    plan.functions.at("doc_adopt").contract = {
        {{claim::FailsWith{Failure::NonZero}}, {claim::Has{"child", Property::TakenOnSuccess}}}};
    plan.resources = {{"made", typeFromSpelling("doc *")},
                      {"alias", typeFromSpelling("doc *")},
                      {"opened", typeFromSpelling("doc *"), Storage::OutParam},
                      {"both", cLibrary().function("pair_up").returns, Storage::Object},
                      {"flow",
                       pointeeOf(cLibrary().function("stream_show").parameters[0].type),
                       Storage::Out,
                       {{"ratio", "HALF"}, {"level", "-3"}}}};
    const auto named = [](const char* id) { return Value(value::Resource{id}); };
    Step adopt = c("doc_adopt", {named("made"), Bounded{"pick", 0, 1}}).guardedBy("made");
    adopt.call()->handsOver = {"made"};
    Step first = note(Number{"77"});
    first.call()->once = true;
    plan.body = {first,
                 c("doc_parse", {Input{"all"}, LengthOf{"all"}}).binds("made"),
                 {"alias_it", Put{named("alias"), named("made")}},
                 c("doc_use", {named("alias")}),
                 adopt,
                 c("doc_free", {named("made")}).destroys("made").guardedBy("made"),
                 c("doc_open", {Input{"text"}, named("opened")}).binds("opened"),
                 when("missing", condition::NotCreated{"opened"}, {note(Number{"-1"})}),
                 c("doc_free", {named("opened")}).destroys("opened").guardedBy("opened"),
                 c("pair_up", {Input{"pick"}}).binds("both"),
                 {"bits", Assign{{"flow", "bits"}, Input{"pick"}}},
                 {"next", Assign{{"flow", "next"}, Input{"text"}}},
                 {"deep", Assign{{"flow", "inner.first"}, Field{"both", "second"}}},
                 c("pair_show", {named("both"), Field{"flow", "inner"}}),
                 c("stream_show", {named("flow"), Field{"flow", "level"}}),
                 when("less",
                      condition::Compare{Field{"flow", "level"}, Comparison::Less, Number{"0"}},
                      {note(Field{"flow", "bits"})})};
    checkParity(cLibrary(), plan);
}

TEST_CASE("loops, pieces, scratch and files are the same")
{
    Plan plan = cPlan();
    plan.slices.push_back(
        {.id = "piece", .kind = SliceKind::CString, .origin = SliceOrigin::Piece, .source = "all"});
    plan.scratch = {{.id = "zeroes", .capacity = 5},
                    {.id = "filled",
                     .kind = ScratchKind::Filled,
                     .capacity = 3,
                     .startsFrom = "all",
                     .element = "short"},
                    {.id = "cursor", .kind = ScratchKind::Pointer, .startsFrom = "all"},
                    {.id = "left", .kind = ScratchKind::Size, .startsFrom = "all"},
                    {.id = "path", .kind = ScratchKind::Path, .startsFrom = "all"},
                    {.id = "file", .kind = ScratchKind::Stream, .startsFrom = "all"},
                    {.id = "number", .kind = ScratchKind::Descriptor, .startsFrom = "all"}};
    plan.functions.at("scribble").contract = {}; // a harness does not clear what is only written
    plan.functions.at("read_stream").contract = {{{claim::Has{"file", Property::TakenOver}}}};
    const Sequence turn{{"cut", Advance{"piece", Bounded{"each", 0, 7}}},
                        noteBytes("piece"),
                        c("add_to", {TurnOf{"feed"}, Out{}}, "add"),
                        note(WrittenBy{"add", "sum"}),
                        c("advance", {ScratchAddress{"cursor"}, ScratchAddress{"left"}}),
                        when("done",
                             condition::Compare{ResultOf{"cut"}, Comparison::Equal, Number{"1"}},
                             {leave("stop", ExitScope::Loop)})};
    plan.body = {noteBytes("piece"),
                 {"feed", Loop{6, turn, Bounded{"pick", -2, 9}}},
                 note(ResultOf{"add"}),
                 note(value::Scratch{"left"}),
                 {"reset", Put{value::Scratch{"left"}, CapacityOf{"filled"}}},
                 note(value::Scratch{"left"}),
                 c("scribble", {value::Scratch{"zeroes"}, CapacityOf{"zeroes"}}),
                 c("scribble", {value::Scratch{"filled"}, Number{"6"}}),
                 c("read_path", {value::Scratch{"path"}}),
                 c("read_stream", {value::Scratch{"file"}, Number{"1"}}),
                 c("read_descriptor", {value::Scratch{"number"}})};
    checkParity(cLibrary(), plan);
}

TEST_CASE("stubs and jumps are the same, however they are nested")
{
    Plan plan = cPlan();
    plan.stubs = {supplier("counting"), supplier("strict"),
                  stubFor("allocate", CallbackUse::Allocate, "borrow", 0),
                  stubFor("release", CallbackUse::Release, "borrow", 1),
                  stubFor("escape", CallbackUse::Escape, "fail_if", 1)};
    plan.stubs[0].returnsCount = true;
    const Step inner{"inner",
                     Attempt{{c("jump_if", {Bounded{"pick", 0, 1}})}, {}, ResultOf{"theirs"}}};
    plan.body = {
        c("pull", {Callback{"counting"}, Number{"5"}}),
        c("pull", {Callback{"counting"}, Number{"5"}}),
        c("borrow", {Callback{"allocate"}, Callback{"release"}}),
        {"own", Attempt{{c("fail_if", {Bounded{"pick", 0, 2}, Callback{"escape"}})}}},
        c("landing", {}, "theirs"),
        {"outer", Attempt{{inner, note(ResultOf{"inner"}), c("jump_if", {Bounded{"pick", 0, 2}})},
                          {},
                          ResultOf{"theirs"}}},
        note(ResultOf{"own"}),
        note(ResultOf{"outer"})};
    int count = 0;
    for (unsigned seed = 1; seed <= 4; ++seed) {
        std::mt19937 random(seed);
        std::ranges::move(randomSteps(random, 3, false, count), std::back_inserter(plan.body));
    }
    checkParity(cLibrary(), plan);
}

TEST_CASE("C++ objects, overloads, defaults, upcasts and exceptions are the same")
{
    const StagedLibrary library(cxxHeader, cxxSource, Language::Cxx);
    int count = 0;
    const auto call = [&](const std::string& key, const std::vector<Value>& values) {
        return library.call("call" + std::to_string(++count), key, values);
    };
    const Function& name = library.function("lib::Node::name");
    const Type node = library.function("lib::Node::next").returns;
    const Value first = value::Resource{"first"};
    const Value heap = value::Resource{"heap"};
    const Value text = value::Resource{"text"};
    Plan plan = library.plan();
    plan.slices = {drawn("pick", SliceKind::U8, SliceOrigin::Hash, 1)};
    plan.resources = {{"first", node, Storage::Object},
                      {"heap", pointerTo(node)},
                      {"same", pointerTo(node)},
                      {"text", name.returns, Storage::Object}};
    plan.body = {call("lib::Node(int", {Input{"pick"}, Default{}}).binds("first"),
                 call("lib::Node::next", {first}).binds("first"),
                 call("lib::Node::next", {first}),
                 call("lib::Node(int", {Number{"5"}, Constant{"lib::Mode::Plain"}}).binds("heap"),
                 call("lib::Node::self", {heap}).binds("same"),
                 call("lib::Named::id", {value::Resource{"same"}}),
                 call("lib::show", {first}),
                 call("lib::Node::set(int", {first, Input{"pick"}}),
                 call("lib::Node::set(double", {heap, Input{"pick"}}),
                 call("lib::Node::name", {first}).binds("text"),
                 call("lib::Node::set(const", {heap, text}),
                 library.call("take", "lib::take", {heap, Out{}}),
                 {"try", Attempt{{call("lib::Node::check", {first, WrittenBy{"take", "written"}}),
                                  call("lib::Node::check", {first, Input{"pick"}})},
                                 {"std::bad_alloc", "lib::Refused"}}},
                 call("lib::Node::set(int", {first, ResultOf{"try"}}),
                 call("lib::Node::~Node", {heap}).destroys("heap"),
                 call("lib::Node::~Node", {first}).destroys("first")};
    checkParity(library, plan);

    plan.body = {plan.body[0], library.call("check", "lib::Node::check", {first, Number{"1"}})};
    const std::vector<std::string> inputs(1);
    CHECK(tryOne(*library.prepare(), candidateFor(plan, 1), inputs).mishaps.at(0).step == "check");
}

} // namespace assay::test
