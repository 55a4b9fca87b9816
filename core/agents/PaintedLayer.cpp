#include "agents/PaintedLayer.h"

#include "brain/Declarations.h"
#include "brain/blackboard/Texts.h"

namespace sandtable {

PaintedLayer::PaintedLayer(const BrainLibrary& library, const Id& layer)
    : m_index(indexOfId(library.dataLayers, layer)) {
    if (!m_index) {
        return;
    }
    const Fields& fields = library.dataLayers[*m_index].fields;
    const ValueType type = declaredType(fields, library.enums).value_or(ValueType());
    const Value value = convertTo(type, fields["unpainted"]).value_or(blankValue(type));
    if (const auto* option = std::get_if<std::string>(&value)) {
        m_unpainted =
            static_cast<double>(std::ranges::find(type.options, *option) - type.options.begin());
    } else {
        m_unpainted = Texts().operandOf(value).x;
    }
}

} // namespace sandtable
