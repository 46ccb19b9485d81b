// The window that `assay minimize --monitor` opens.
#pragma once

#include <QWidget>

#include <memory>
#include <sys/types.h>

namespace assay {

// `command` started this program, and writes its live feed to this program's standard input.
std::unique_ptr<QWidget> makeMonitorWindow(pid_t command);

} // namespace assay
