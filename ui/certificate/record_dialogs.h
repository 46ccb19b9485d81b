// The windows that verify, compare and sign. `shown` is the certificate on view, or empty.
#pragma once

#include "model/file/files.h"

#include <QWidget>

#include <functional>

namespace assay::ui {

class Session;

void askToVerify(Session& session, const Path& shown, QWidget* parent);
void askToCompare(Session& session, const Path& shown, QWidget* parent);
void askToSign(Session& session, const Path& shown, QWidget* parent,
               std::function<void()> whenSigned);

} // namespace assay::ui
