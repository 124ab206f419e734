package spirv

// Kind is the sort of a type.
type Kind uint8

// The kinds of type.
const (
	KindOther Kind = iota // declared by an instruction that has no kind of its own; see Module.Def
	KindVoid
	KindBool
	KindInt
	KindFloat
	KindVector
	KindMatrix
	KindArray
	KindRuntimeArray
	KindStruct
	KindPointer
	KindFunction
	KindImage
	KindSampler
	KindSampledImage
	KindAccelerationStructure
	KindRayQuery
	KindCooperativeMatrix
)

// Type is a decoded type declaration.
type Type struct {
	ID    ID
	Index uint32 // position in Module.Types
	Kind  Kind

	// Scalar, Width, Signed and BFloat describe a scalar, or the components of a vector, matrix or cooperative matrix.
	Scalar Kind
	Width  uint8 // in bits; 0 for bool
	Signed bool
	BFloat bool

	// Count is 1 for a scalar, a vector's components or a matrix's columns.
	Count uint32
	// Elem is a vector's or cooperative matrix's component, a matrix's column, an array's element, a pointer's
	// pointee, a function's result, an image's sampled type or a sampled image's image.
	Elem ID
	// Length is the constant or specialization constant that sizes an array.
	Length ID
	// Stride is the ArrayStride of an array or pointer; 0 if it has none.
	Stride  uint32
	Storage StorageClass // of a pointer
	Image   Image        // of an image or sampled image
	Members []Member     // of a struct
}

// Image holds the operands of OpTypeImage.
type Image struct {
	Dim          Dim
	Format       ImageFormat
	Depth        uint8 // 0 no, 1 yes, 2 unknown
	Sampled      uint8 // 1 with a sampler, 2 without, 0 unknown
	Arrayed      bool
	Multisampled bool
}

// Member is a member of a struct, with the decorations that lay it out.
type Member struct {
	Type         ID
	Offset       uint32
	MatrixStride uint32 // 0 if it has none
	HasOffset    bool
	RowMajor     bool

	name        uint32
	annotations uint32
}
