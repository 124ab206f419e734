package interp

import "math"

// The functions here take vectors, and matrices column by column. Each writes its result to out.

func (a *arith) dot(x, y []num) num {
	sum := a.mul(x[0], y[0])
	for i := 1; i < len(x); i++ {
		sum = a.add(sum, a.mul(x[i], y[i]))
	}
	return sum
}

func (a *arith) dotProduct(out []num, in [][]num) { out[0] = a.dot(in[0], in[1]) }

func (a *arith) dotAccumulate(out []num, in [][]num) { out[0] = a.add(a.dot(in[0], in[1]), in[2][0]) }

func (a *arith) norm(x []num) num {
	n := a.rootOfSquares(a.dot(x, x))
	if len(x) == 1 {
		return a.inherit(n, a.abs(x[0]).v)
	}
	return n
}

func (a *arith) length(out []num, in [][]num) { out[0] = a.norm(in[0]) }

func (a *arith) distance(out []num, in [][]num) {
	for i := range in[0] {
		in[0][i] = a.sub(in[0][i], in[1][i])
	}
	out[0] = a.norm(in[0])
}

func (a *arith) normalize(out []num, in [][]num) {
	square := a.dot(in[0], in[0])
	scale, length := a.inverseSqrt(square), a.sqrt(square)
	for i, x := range in[0] {
		out[i] = a.inherit(a.mul(x, scale), x.v/length.v)
	}
}

// minor returns wx - yz.
func (a *arith) minor(w, x, y, z num) num { return a.sub(a.mul(w, x), a.mul(y, z)) }

func (a *arith) cross(out []num, in [][]num) {
	x, y := in[0], in[1]
	for i := range out {
		j, k := (i+1)%3, (i+2)%3
		out[i] = a.minor(x[j], y[k], y[j], x[k])
	}
}

func (a *arith) faceForward(out []num, in [][]num) {
	facing := a.dot(in[2], in[1])
	for i, n := range in[0] {
		if !(facing.v < 0) {
			n = a.neg(n)
		}
		if !decided(facing, num{}) {
			n = either(n, a.neg(n))
		}
		out[i] = n
	}
}

func (a *arith) reflect(out []num, in [][]num) {
	incident, normal := in[0], in[1]
	twice := a.mul(num{v: 2}, a.dot(normal, incident))
	for i := range out {
		out[i] = a.sub(incident[i], a.mul(twice, normal[i]))
	}
}

func (a *arith) refract(out []num, in [][]num) {
	incident, normal, eta, one := in[0], in[1], in[2][0], num{v: 1}
	cos := a.dot(normal, incident)
	k := a.sub(one, a.mul(a.mul(eta, eta), a.sub(one, a.mul(cos, cos))))
	if k.v < 0 {
		for i := range out {
			out[i] = num{}
			if !decided(k, num{}) {
				out[i].err = open
			}
		}
		return
	}
	scale := a.add(a.mul(eta, cos), a.sqrt(k))
	for i := range out {
		out[i] = a.minor(eta, incident[i], scale, normal[i])
	}
}

// order returns the number of columns of a square matrix.
func order(matrix []num) int {
	n := 1
	for n*n < len(matrix) {
		n++
	}
	return n
}

// cofactor returns the signed determinant of a square matrix without one column and row.
func (a *arith) cofactor(matrix []num, column, row int) num {
	var storage [9]num
	rest, n := storage[:0], order(matrix)
	for i, x := range matrix {
		if i/n != column && i%n != row {
			rest = append(rest, x)
		}
	}
	var d num
	switch n {
	case 2:
		d = rest[0]
	case 3:
		d = a.minor(rest[0], rest[3], rest[1], rest[2])
	default:
		for i := range 3 {
			j, k := (i+1)%3, (i+2)%3
			d = a.add(d, a.mul(rest[i], a.minor(rest[3+j], rest[6+k], rest[3+k], rest[6+j])))
		}
	}
	// Other ways to group the same products cancel differently, and each is within this much.
	if d.err > 0 && n > 2 {
		d.err += float64(2*n) * a.epsilon * sumOfProducts(rest)
	}
	if (column+row)%2 != 0 {
		d.v = -d.v
	}
	return d
}

// sumOfProducts is a determinant of two or three columns with every term made positive.
func sumOfProducts(matrix []num) (sum float64) {
	at := func(i int) float64 { return math.Abs(matrix[i].v) }
	if len(matrix) == 4 {
		return at(0)*at(3) + at(1)*at(2)
	}
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		sum += at(i) * (at(3+j)*at(6+k) + at(3+k)*at(6+j))
	}
	return sum
}

// expand returns a determinant. Vulkan gives it no precision, so the bound is twice that of one expansion by
// cofactors, to leave room for the others.
func (a *arith) expand(matrix []num) num {
	var d num
	for row := range order(matrix) {
		d = a.add(d, a.mul(matrix[row], a.cofactor(matrix, 0, row)))
	}
	d.err *= 2
	return d
}

func (a *arith) determinant(out []num, in [][]num) { out[0] = a.expand(in[0]) }

func (a *arith) inverse(out []num, in [][]num) {
	n, d := order(in[0]), a.expand(in[0])
	for i := range out {
		out[i] = a.div(a.cofactor(in[0], i%n, i/n), d)
	}
}
