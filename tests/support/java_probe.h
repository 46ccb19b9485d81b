// A Java library that logs what it is given, and plans that call it.
#pragma once

#include "model/file/files.h"
#include "tests/support/plan_builder.h"

namespace assay::test {

// Names without a package are in org.example.probe. `Doc.Doc` is a constructor, and a function
// whose first parameter is `self` a method.
Type probeType(const std::string& name);
Function probeFunction(const std::string& returns, const std::string& name,
                       const std::vector<std::pair<std::string, std::string>>& parameters = {});

// Builds the steps of a plan, and declares what they call.
class JavaSketch {
public:
    Plan plan{.name = "probe", .target = {.name = "probe", .language = Language::Jvm}};

    CallBuilder call(const std::string& id, const Function& function,
                     const std::vector<Value>& values = {});

    // The overload of Log.show for that type.
    Step show(const std::string& type, const Value& value);

    void resource(const std::string& id, const std::string& type);

private:
    int m_shown = 0;
};

// Log.show(...)                     adds its argument to the log, which Log.take() prints and gives
// Doc(byte[]) throws Refusal        if the input starts with `!`; print(), next(), close()
// Traps.spring(byte[])              hangs, recurses, exits or throws, by the input's first word
class JavaProbe {
public:
    // Built on first use, once for a test program.
    static const JavaProbe& get();

    // In an attempt: parse makes conf from input, print makes text, and close ends conf.
    static Plan parsingPlan();

    Plan aimed(Plan plan) const;

private:
    JavaProbe();

    ScratchFolder m_folder;
    Path m_jar;
};

} // namespace assay::test
