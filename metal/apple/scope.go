//go:build (darwin || linux) && (amd64 || arm64)

package apple

import (
	"errors"
	"runtime"
	"strings"
	"sync"
	"unsafe"
)

// scope is an autorelease pool on a locked thread, and the objects to release with it. Every message is sent in one.
type scope struct {
	*frameworks
	pool  uintptr
	owned []object
}

func (f *frameworks) enter() *scope {
	runtime.LockOSThread()
	return &scope{frameworks: f, pool: f.pushPool()}
}

func (s *scope) leave() {
	for _, owned := range s.owned {
		s.send(owned, "release")
	}
	s.popPool(s.pool)
	runtime.UnlockOSThread()
}

// own takes over the reference that alloc, new, copy, Create or retain gave.
func (s *scope) own(o object) object {
	if o != 0 {
		s.owned = append(s.owned, o)
	}
	return o
}

// send is for methods that return an object or nothing.
func (s *scope) send(receiver object, selector string, arguments ...any) object {
	return s.sendObject(receiver, s.selector(selector), arguments...)
}

func (s *scope) integer(receiver object, selector string, arguments ...any) int {
	return s.sendInt(receiver, s.selector(selector), arguments...)
}

func (s *scope) boolean(receiver object, selector string, arguments ...any) bool {
	return s.sendBool(receiver, s.selector(selector), arguments...)
}

// create sends a message of the new family, and owns the result.
func (s *scope) create(receiver object, selector string, arguments ...any) object {
	return s.own(s.send(receiver, selector, arguments...))
}

// createOrExplain is create for a method whose last argument receives an NSError. Only a nil result means failure:
// the error may also hold warnings.
func (s *scope) createOrExplain(receiver object, selector string, arguments ...any) (object, error) {
	failure := new(object)
	if result := s.create(receiver, selector, append(arguments, failure)...); result != 0 {
		return result, nil
	}
	return 0, s.goError(*failure)
}

func (s *scope) instance(class string) object { return s.create(s.class(class), "new") }

func (s *scope) nsString(text string) object {
	const utf8Encoding = 4
	// NSString refuses bytes that are not UTF-8, which a compiler would let pass in a comment.
	data := append([]byte(strings.ToValidUTF8(text, "\uFFFD")), 0)
	return s.create(s.send(s.class("NSString"), "alloc"), "initWithBytes:length:encoding:", &data[0], len(data)-1, utf8Encoding)
}

// text reads a property that is an NSString.
func (s *scope) text(receiver object, selector string) string {
	return s.sendString(s.send(receiver, selector), s.selector("UTF8String"))
}

func (s *scope) goError(nsError object) error {
	description := s.text(nsError, "localizedDescription")
	if description == "" {
		description = "no reason given"
	}
	return errors.New(description)
}

// elements lists an NSArray.
func (s *scope) elements(array object) []object {
	elements := make([]object, s.integer(array, "count"))
	for i := range elements {
		elements[i] = s.send(array, "objectAtIndex:", i)
	}
	return elements
}

// memory returns the bytes of an MTLBuffer or NSData, which live as long as it does.
func (s *scope) memory(receiver object, selector string) []byte {
	start := s.sendPointer(receiver, s.selector(selector))
	if start == nil {
		return nil
	}
	return unsafe.Slice(start, s.integer(receiver, "length"))
}

// handle keeps an object beyond a scope. It may be closed twice, or while another goroutine uses the object.
type handle struct {
	mutex  sync.Mutex
	object object
}

func (h *handle) keep(s *scope, o object) { h.object = s.send(o, "retain") }

// borrow returns the object, alive until s ends, or nil after close.
func (h *handle) borrow(s *scope) object {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return s.own(s.send(h.object, "retain"))
}

func (h *handle) close(f *frameworks) {
	s := f.enter()
	defer s.leave()
	h.mutex.Lock()
	defer h.mutex.Unlock()
	s.own(h.object)
	h.object = 0
}
