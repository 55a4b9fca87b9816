#pragma once

#include "project/scenarios/TestSummary.h"

#include <QWidget>

namespace sandtable {

/// A row for each variant of a scenario, with its pass rate and a dot for each of its runs.
class DistributionView : public QWidget {
    Q_OBJECT

public:
    DistributionView();

    /// Both must last until the next call. Null for nothing. Past the last measure come the ticks.
    void showResults(const TestPlan* plan, const TestResults* results, std::size_t measure);
    /// A run that gave no value is a hollow one, apart at the left.
    QPointF dotOf(const RunResult& result) const;

Q_SIGNALS:
    void chosen(const sandtable::RunResult& result);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    std::optional<double> valueOf(const RunResult& result) const;
    double xOf(double value) const;
    const RunResult* runAt(const QPointF& point) const;
    void paintRow(QPainter& painter, const VariantSummary& summary, int top) const;

    const TestPlan* m_plan = nullptr;
    std::vector<VariantSummary> m_rows;
    std::size_t m_measure = 0;
    Spread m_all;
};

} // namespace sandtable
