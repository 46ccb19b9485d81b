#include "ui/plans/drawing/graph_arranger.h"

#include "ui/session/background.h"
#include "ui/theme/wording.h"

#include <QtConcurrentRun>

namespace assay::ui {

GraphArranger::GraphArranger(QObject* parent) : QObject(parent)
{
    connect(&m_run, &QFutureWatcherBase::finished, this, &GraphArranger::takeAnswer);
}

GraphArranger::~GraphArranger()
{
    m_stop.request_stop();
    m_thread.waitForDone();
}

void GraphArranger::arrange(const Plan& plan, const Folds& folds,
                            std::shared_ptr<const GraphLayout> layout)
{
    m_layout = std::move(layout);
    m_waiting.emplace(plan, folds);
    proceed();
}

void GraphArranger::proceed()
{
    if (!m_waiting)
        return;
    if (m_waiting->request.boxes.empty() || m_waiting->request == m_last.request) {
        MeasuredGraph measured = *std::exchange(m_waiting, std::nullopt);
        Q_EMIT arranged(std::make_shared<GraphPicture>(std::move(measured), m_last.corners));
    } else if (!std::exchange(m_running, true)) {
        m_run.setFuture(
            QtConcurrent::run(&m_thread, [layout = m_layout, request = m_waiting->request,
                                          stop = m_stop.get_token()] {
                try {
                    return Answer{request, layout->place(request, stop)};
                } catch (const std::exception&) {
                    return Answer{request, {}, currentError().message()};
                }
            }));
    }
}

void GraphArranger::takeAnswer()
{
    m_running = false;
    Answer answer = m_run.result();
    if (!answer.failure) {
        m_last = std::move(answer);
    } else if (m_waiting && m_waiting->request == answer.request) {
        m_waiting.reset();
        Q_EMIT failed(translated(*answer.failure));
    }
    proceed();
}

} // namespace assay::ui
