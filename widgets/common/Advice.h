#pragma once

class QAbstractScrollArea;
class QString;

namespace sandtable {

/// Says in the middle of an empty list what to do next, below its first `top` pixels. Call it from
/// the list's paint event.
void paintAdvice(const QAbstractScrollArea& list, const QString& advice, int top = 0);

} // namespace sandtable
