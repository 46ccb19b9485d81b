#include "model/format/input_forms.h"

#include "model/format/plan_form.h"

namespace assay {

void mapFields(Fields& fields, TargetRequest& request)
{
    fields.optional("name", request.name);
    fields.optional("headers", request.headers);
    fields.optional("sources", request.sources);
    fields.optional("include_dirs", request.includeDirs);
    fields.optional("defines", request.defines);
    fields.optional("cflags", request.cflags);
    fields.optional("link_libs", request.linkLibs);
    fields.optional("seed_dirs", request.seedDirs);
    fields.optional("compile_commands", request.compileCommands);
    fields.optional("language", request.language);
    fields.optional("project_folder", request.projectFolder);
    fields.optional("program", request.program);
    fields.optional("class_path", request.classPath);
    fields.optional("java_classes", request.javaClasses);
}

void mapFields(Fields& fields, InputSet& inputs)
{
    fields.required("count", inputs.count);
    fields.required("bytes", inputs.bytes);
    fields.required("sha256", inputs.sha256);
}

void mapFields(Fields& fields, StoppingRecord& stopping)
{
    fields.required("rule", stopping.rule);
    fields.required("threshold", stopping.threshold);
    fields.required("warm_up_seconds", stopping.warmUpSeconds);
    fields.required("in_published_setting", stopping.inPublishedSetting);
    fields.shown("stopped_at", stopping.stoppedAt);
}

} // namespace assay
