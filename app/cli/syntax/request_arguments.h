// Reads the engine's requests from the command line: the inverse of commandFor.
#pragma once

#include "app/cli/syntax/model_arguments.h"

namespace assay {
struct AuditReportRequest;
} // namespace assay

namespace assay::cli {

struct ProposeArguments {
    ProposeRequest request;
    bool dynamic = false;
    ModelArguments model;
    int modelPlans = 0;
    int modelAttempts = 0;
};

struct BatchArguments {
    BatchRequest request;
    bool example = false; // the target is the example library, which is yet to be unpacked
};

struct CertifyArguments {
    CertifyRequest request;
    std::optional<Path> certificateFile; // where a copy of the certificate is wanted
    Words gapsToClose;
    std::vector<CertifyRequest> further; // for the plans after the first
    bool runsOnDevice = false;           // the phone or simulator is yet to be found
};

ProposeArguments proposeArguments(const Invocation& invocation);
BatchArguments batchArguments(const Invocation& invocation);
CertifyArguments certifyArguments(const Invocation& invocation); // reads the plan
AuditReportRequest auditArguments(const Invocation& invocation);

std::vector<Flag> targetFlags(TargetRequest& target);

// Takes a lone folder in place of the headers as the project. Throws if there is neither.
void settleTarget(TargetRequest& target, const Invocation& invocation, std::string_view operand);

Operand planOperand(Path& file);
Plan readPlanOperand(const Invocation& invocation, const Path& file);

} // namespace assay::cli
