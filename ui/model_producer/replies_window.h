// What became of each reply of a model.
#pragma once

#include "engine/model_producer/model_proposal.h"

#include <QString>

class QWidget;

namespace assay::ui {

class Session;

QString tallyOf(const ModelProposal& answer);

void showReplies(Session& session, QWidget* parent, const ModelProposal& answer);

} // namespace assay::ui
