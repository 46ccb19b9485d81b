#include "backends/emitters/c_libfuzzer.h"

#include "backends/emitters/c/build_script.h"
#include "backends/emitters/c/c_packager.h"
#include "backends/emitters/c/harness.h"
#include "model/message/texts/emit.def"
#include "resources/embedded.h"

namespace assay {
namespace {

SourceFile runtimeFile(const std::string& name)
{
    return {name, std::string(embeddedFile("runtime/" + name))};
}

bool isWritten(Language language)
{
    return language == Language::C || language == Language::Cxx;
}

Emitted render(const Plan& plan, source::Rendering rendering)
{
    if (!isWritten(plan.target.language.known().value_or(Language::Jvm)))
        throw EmitRefused(text::emitLanguage(plan.target.language.word()), {});
    const source::SourceWriter harness = source::writeHarness(plan, rendering);
    return {.harness = {harnessFileName(plan.target), harness.text()},
            .replayDriver = runtimeFile("driver.c"),
            .buildScript = {"build.sh", source::writeBuildScript(plan, plan.name), true},
            .spans = harness.spans()};
}

class CLibFuzzerEmitter final : public Emitter {
public:
    std::string_view name() const override { return "c-libfuzzer"; }
    bool writes(Language language) const override { return isWritten(language); }

    Emitted emitPlan(const Plan& plan) const override
    {
        return render(plan, source::Rendering::Plain);
    }

    Traced emitTraced(const Plan& plan) const override
    {
        return {render(plan, source::Rendering::Traced), runtimeFile("trace.c")};
    }

    const Packager* packager() const override { return &m_packager; }

private:
    source::CPackager m_packager;
};

} // namespace

std::shared_ptr<Emitter> makeCLibFuzzerEmitter()
{
    return std::make_shared<CLibFuzzerEmitter>();
}

} // namespace assay
