#include "tests/support/cxx_library.h"

namespace assay::test {

PrintingLibrary cxxLibrary()
{
    return {R"(namespace doc {
               enum class Mode { Loose, Strict };
               struct Refusal {};
               struct Options { int depth = 4; Mode mode = Mode::Loose; };
               class Node {
               public:
                 explicit Node(int index);
                 Node(const Node &other);
                 ~Node();
                 Node next() const;
                 explicit operator bool() const;
               private:
                 int m_index;
               };
               class Source {
               public:
                 virtual ~Source();
                 virtual void name() const;
               };
               class Reader : public Source {
               public:
                 Reader();
                 ~Reader() override;
                 void name() const override;
                 Mode load(const char *bytes, size_t count, Mode mode = Mode::Strict);
                 Node first() const;
                 Options &options();
               private:
                 Options m_options;
               };
               Source *open();
               void inspect(const Source &source, int &seen);
               void apply(const Options &options);
               void put(int number);
               void put(double number);
               void put(Mode mode);
               })",
            R"(namespace doc {
               Node::Node(int index) : m_index(index) {}
               Node::Node(const Node &other) : m_index(other.m_index) {}
               Node::~Node() { printf("~%d;", m_index); }
               Node Node::next() const { return Node(m_index + 1); }
               Node::operator bool() const { return m_index < 2; }
               Source::~Source() { printf("~source;"); }
               void Source::name() const { printf("source;"); }
               Reader::Reader() {}
               Reader::~Reader() {}
               void Reader::name() const { printf("reader;"); }
               Mode Reader::load(const char *bytes, size_t count, Mode mode) {
                 if (count > 0 && *bytes == '!') throw Refusal();
                 put(mode);
                 return mode;
               }
               Node Reader::first() const { return Node(0); }
               Options &Reader::options() { return m_options; }
               Source *open() { return new Reader; }
               void inspect(const Source &source, int &seen) { source.name(); seen = 3; }
               void apply(const Options &options) { put(options.depth); put(options.mode); }
               void put(int number) { printf("int %d;", number); }
               void put(double number) { printf("real %g;", number); }
               void put(Mode mode) { printf("mode %d;", (int)mode); }
               })",
            Language::Cxx};
}

Plan cxxPlan(PrintingLibrary& library)
{
    using namespace value;
    const value::Resource reader{"reader"};
    const value::Resource node{"node"};
    const Step load =
        library.call("doc::Reader::load", {reader, Input{"in"}, LengthOf{"in"}, Default{}}, "load")
            .guardedBy("reader");
    const Step walk =
        loop("walk", 9,
             {library.call("doc::Node::operator bool", {node}, "more").guardedBy("node"),
              when("done", condition::Compare{ResultOf{"more"}, {}, Number{"0"}},
                   {leave("stop", ExitScope::Loop)}),
              library.call("doc::Node::next", {node}, "next").binds("node").guardedBy("node")});
    const Step first =
        library.call("doc::Reader::first", {reader}, "first").binds("node").guardedBy("reader");
    Plan plan = library.plan(
        {library.callOverload("doc::Reader", "()", {}).binds("reader"),
         {"parse", Attempt{{load, first, walk}, {"doc::Refusal"}}},
         library.call("doc::Node::~Node", {node}).destroys("node").guardedBy("node"),
         library.call("doc::Reader::~Reader", {reader}).destroys("reader").guardedBy("reader")});
    plan.resources = {{"reader", library.function("doc::Reader").returns, Storage::Object},
                      {"node", library.function("doc::Node").returns, Storage::Object}};
    return plan;
}

} // namespace assay::test
