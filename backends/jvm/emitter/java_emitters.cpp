#include "backends/jvm/emitter/java_emitters.h"

#include "backends/jvm/emitter/harness_class.h"
#include "backends/jvm/emitter/java_packager.h"
#include "backends/jvm/emitter/scripts.h"
#include "resources/embedded.h"

namespace assay {
namespace {

using java::JavaRendering;

SourceFile javaRuntimeFile(const std::string& name)
{
    return {name, std::string(embeddedFile("jvm/harness/" + name))};
}

Emitted renderJava(const Plan& plan, JavaRendering rendering)
{
    Emitted emitted = java::writeHarnessClass(plan, rendering);
    const java::HarnessClass harness{java::classNameOf(plan, rendering), emitted.harness.name,
                                     rendering == JavaRendering::JUnit};
    emitted.replayDriver = javaRuntimeFile("Replay.java");
    emitted.buildScript = {"build.sh", java::buildScriptFor(plan, harness, plan.name), true};
    emitted.extras = {java::mavenSnippetFor(plan, harness)};
    return emitted;
}

class JavaEmitter final : public Emitter {
public:
    JavaEmitter(std::string_view name, JavaRendering rendering)
        : m_name(name), m_rendering(rendering)
    {
    }

    std::string_view name() const override { return m_name; }
    bool writes(Language language) const override { return language == Language::Jvm; }
    Emitted emitPlan(const Plan& plan) const override { return renderJava(plan, m_rendering); }

    Traced emitTraced(const Plan& plan) const override
    {
        return {renderJava(plan, JavaRendering::Traced), javaRuntimeFile("Trace.java")};
    }

    const Packager* packager() const override
    {
        return m_rendering == JavaRendering::Jazzer ? &m_packager : nullptr;
    }

private:
    std::string_view m_name;
    JavaRendering m_rendering;
    java::JavaPackager m_packager;
};

} // namespace

std::shared_ptr<Emitter> makeJazzerEmitter()
{
    return std::make_shared<JavaEmitter>("java-jazzer", JavaRendering::Jazzer);
}

std::shared_ptr<Emitter> makeJUnitEmitter()
{
    return std::make_shared<JavaEmitter>("java-junit", JavaRendering::JUnit);
}

} // namespace assay
